  // A browser refuses the frame unless this page, and each page around it, is on the site's list.
  const listed = [address.origin{% for origin in site_settings.embedding_origins %}, "{{ origin|escapejs }}"{% endfor %}]
    .map((each) => each.replace(/:(80|443)$/, ""))
    .flatMap((each) => [each, each.replace("http:", "https:")]);
  const unlisted = [origin, ...(location.ancestorOrigins ?? [])].find((each) => !listed.includes(each));
  if (unlisted) console.warn(`Add ${unlisted} to the sites that may embed ${address.origin}, in its site settings.`);
