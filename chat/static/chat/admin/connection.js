/** Choosing a provider fills in its address, unless one was typed. */

const addresses = JSON.parse(document.querySelector("#provider-addresses").textContent);
const address = document.querySelector("#id_base_url");

document.querySelector("#id_provider")?.addEventListener("change", (event) => {
  if (["", ...Object.values(addresses)].includes(address.value)) address.value = addresses[event.target.value] ?? "";
});
