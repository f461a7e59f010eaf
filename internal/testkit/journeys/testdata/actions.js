// Finds the buttons of a page that post, and fills in their forms.
{
  const buttons = () =>
    [...document.querySelectorAll("button")].filter(
      (button) => button.hasAttribute("hx-post") || (button.type === "submit" && button.form?.method === "post"),
    );
  const pathOf = (button) =>
    button.getAttribute("hx-post") ?? button.getAttribute("formaction") ?? button.form.getAttribute("action");
  const marked = () => document.querySelector("[data-journey=button]");
  const typed = { email: "typed@example.test", number: "7", password: "a typed password" };

  window.journey = {
    actions: () =>
      buttons()
        .map((button, index) => ({
          index,
          path: decodeURI(new URL(pathOf(button), location).pathname),
          label: button.textContent.trim(),
          isDisabled: button.matches(":disabled"),
        }))
        .filter((action) => !action.isDisabled),

    prepare(index) {
      document.getElementById("rd-toast").replaceChildren();
      for (const element of document.querySelectorAll("[data-journey]")) delete element.dataset.journey;
      for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
      const button = buttons()[index];
      button.dataset.journey = "button";
      for (let outer = button.closest("details"); outer; outer = outer.parentElement.closest("details")) {
        outer.open = true;
      }
      for (const field of button.form?.elements ?? []) {
        if (!field.name || field.readOnly || !field.matches("textarea, input:not([type=hidden])")) continue;
        if (field.type === "file") field.dataset.journey = "file";
        else if (["checkbox", "radio"].includes(field.type)) field.checked = true;
        else field.value = typed[field.type] ?? "消えないで";
      }
    },

    // It throws if the button has left the page.
    input: () => JSON.stringify([...new FormData(marked().form ?? undefined)].map(([n, v]) => [n, v.name ?? v])),
  };
}
