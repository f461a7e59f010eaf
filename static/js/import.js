// Shows how much of an import's file has been uploaded.

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.id !== "rd-import-form") return;
  event.preventDefault();
  const bar = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  const problem = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));

  /** @param {string} [failure] nothing while the file is on its way */
  const show = (failure) => {
    bar.hidden = Boolean(failure);
    button.disabled = !failure;
    problem.hidden = !failure;
    problem.textContent = failure ?? "";
  };

  const fields = new FormData(form);
  const file = /** @type {File} */ (fields.get("file"));
  if (file.size > Number(form.dataset.limit)) {
    show(form.dataset.tooLarge);
    return;
  }
  const request = new XMLHttpRequest();
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = total > 0 ? loaded / total : 0;
  });
  request.addEventListener("loadend", () => {
    if (request.status === 200) location.assign(form.action);
    else show(form.dataset.failed);
  });
  request.open("POST", form.action);
  request.send(fields);
  show();
});
