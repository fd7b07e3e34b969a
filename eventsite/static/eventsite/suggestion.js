// Makes a phone's photo small enough for the server to take. The form works without this script.

const LONGEST_SIDE = 2000; // What the site keeps.

const form = document.querySelector(".suggestion");
const { picture, picture_alt: alt, repeat, until } = form.elements;
let preparing = null;

async function smallEnough(file) {
  const image = await createImageBitmap(file);
  const { megabytes, megapixels } = picture.dataset;
  if (file.size <= megabytes * 2 ** 20 && image.width * image.height <= megapixels * 1e6) return file;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white"; // JPEG would turn what is transparent black.
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  const smaller = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.8 });
  return new File([smaller], file.name, { type: smaller.type });
}

async function prepare(file) {
  const chosen = new DataTransfer();
  try {
    chosen.items.add(await smallEnough(file));
    if (picture.files[0] === file) picture.files = chosen.files;
  } catch {
    if (picture.files[0] !== file) return;
    picture.value = ""; // Or the form could not be sent without a picture.
    picture.before(Object.assign(document.createElement("p"), { className: "errorlist", role: "alert", textContent: form.dataset.pictureUnreadable }));
    showAlt();
  }
}

function showAlt() {
  alt.parentElement.hidden = !picture.files.length && !form.querySelector(".kept-file") && !alt.value;
}

picture.addEventListener("change", () => {
  form.querySelector(".field-picture .errorlist")?.remove();
  showAlt();
  if (picture.files.length) preparing = prepare(picture.files[0]).finally(() => (preparing = null));
});

repeat.addEventListener("change", () => {
  if (!repeat.value) until.value = "";
});

form.addEventListener("submit", (event) => {
  if (!preparing) return;
  event.preventDefault();
  preparing.then(() => picture.files.length && form.requestSubmit());
});

document.getElementById("id_picture_helptext").append(" ", form.dataset.pictureHelp);
showAlt();
