// Conveniences of the settings' form, which also works without them.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".settings"));
for (const control of form.querySelectorAll("[data-link], [type=color]")) control.removeAttribute("hidden");

/** @param {Element} row */
function clear(row) {
  for (const problem of row.querySelectorAll(".problem")) problem.remove();
  for (const input of row.querySelectorAll("input")) {
    input.value = "";
    for (const name of ["aria-invalid", "aria-describedby", "autofocus"]) input.removeAttribute(name);
  }
}

form.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-link]");
  const list = button?.closest(".link-rows")?.querySelector("ol");
  if (!button || !list) return;
  /** @type {Element} */
  let row = button.closest("li") ?? list.appendChild(/** @type {Element} */ (list.children[0].cloneNode(true)));
  const action = button.getAttribute("data-link");
  const neighbour = row.nextElementSibling ?? row.previousElementSibling;
  if (action === "raise") {
    row.previousElementSibling?.before(row);
  } else if (action === "remove" && neighbour) {
    row.remove();
    row = neighbour;
  } else {
    // The last row stays, empty: a form without one would leave the stored links as they are.
    clear(row);
  }
  form.dispatchEvent(new Event("input"));
  const staysOnButton = action === "raise" && row.previousElementSibling;
  /** @type {HTMLElement} */ (staysOnButton ? button : row.querySelector("input")).focus();
});

for (const setting of form.querySelectorAll(".colour-setting")) {
  const [field, picker] = setting.querySelectorAll("input");
  const show = () => {
    const digits = (field.value.trim() || field.placeholder).replace("#", "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
    if (/^[\da-f]{6}$/i.test(digits)) picker.value = `#${digits}`;
  };
  show();
  picker.addEventListener("input", () => {
    field.value = picker.value;
  });
  // Another theme brings another placeholder.
  window.addEventListener("input", show);
}

for (const setting of form.querySelectorAll(".image-setting")) {
  const input = /** @type {HTMLInputElement} */ (setting.querySelector("[type=file]"));
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (!file?.type.startsWith("image/")) return;
    // The content policy allows data: images, and not blob: ones.
    const reader = new FileReader();
    reader.addEventListener("load", () => {
      const image = Object.assign(new Image(), { src: String(reader.result), alt: "" });
      setting.querySelector(".image-setting-preview")?.replaceChildren(image);
    });
    reader.readAsDataURL(file);
  });
}

// Safari ends a composition before it reports the Enter that confirmed it, and marks that key with 229.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.keyCode === 229 && !event.isComposing) event.preventDefault();
});
