// Forms that post a passkey's answer: fetch the options, let the browser ask, and submit.

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<string>} the answer as JSON
 * @throws {Error} whose message is for the author
 */
async function ask(form) {
  const { ceremony, options = "", offline, cancelled, duplicate, elsewhere } = form.dataset;
  const reply = await fetch(options, { method: "POST" })
    .then((response) => response.json())
    .catch(() => ({ message: offline }));
  if (reply.code !== 0) throw new Error(reply.message);
  try {
    const { publicKey } = reply.data;
    const credential = await (ceremony === "create"
      ? navigator.credentials.create({ publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(publicKey) })
      : navigator.credentials.get({ publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(publicKey) }));
    return JSON.stringify(credential);
  } catch (error) {
    /** @type {Record<string, string | undefined>} */
    const causes = { InvalidStateError: duplicate, SecurityError: elsewhere };
    throw new Error(causes[/** @type {Error} */ (error).name] ?? cancelled);
  }
}

/** @param {HTMLFormElement} form */
function offer(form) {
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  const failure = /** @type {HTMLElement} */ (form.querySelector("[data-failure]"));
  form.hidden = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    failure.textContent = "";
    try {
      /** @type {HTMLInputElement} */ (form.elements.namedItem("credential")).value = await ask(form);
      form.submit();
    } catch (error) {
      failure.textContent = /** @type {Error} */ (error).message;
      button.disabled = false;
      button.focus();
    }
  });
}

if (window.PublicKeyCredential && "parseRequestOptionsFromJSON" in PublicKeyCredential) {
  for (const form of document.forms) {
    if (form.dataset.ceremony) offer(form);
  }
}
