// A new blog starts in the time zone of the browser that sets it up.

const zone = /** @type {HTMLInputElement} */ (document.querySelector("[name=timeZone]"));
zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
