  // A browser refuses the frame unless this page, and each page around it, is on the site's list.
  const listed = [script.src{% for origin in site_settings.embedding_origins %}, "{{ origin|escapejs }}"{% endfor %}]
    .filter((each) => URL.canParse(each))
    .flatMap((each) => [new URL(each).origin, new URL(each).origin.replace("http:", "https:")]);
  const unlisted = [origin, ...(location.ancestorOrigins ?? [])].find((each) => !listed.includes(each));
  if (unlisted) console.warn(`Add ${unlisted} to the sites that may embed ${address.origin}, in its site settings.`);
