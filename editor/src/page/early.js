// What the author typed into the plain form while the scripts were on their way. This module is the first to run.
// It takes that out, so that the others see the article as it is stored, and the editor then types it again.

const form = /** @type {HTMLFormElement} */ (document.getElementById("rd-editor"));
const inputs = /** @type {HTMLInputElement[]} */ ([
  ...form.querySelectorAll("textarea, input[type=text], input:not([type])"),
]);

export const focused = document.activeElement;

export const typedEarly = inputs
  .filter((input) => input.value !== input.defaultValue)
  .map((input) => {
    const typed = { input, value: input.value, caret: input.selectionEnd };
    input.value = input.defaultValue;
    return typed;
  });
