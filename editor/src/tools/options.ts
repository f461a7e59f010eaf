// A list of options that the keyboard steers while the focus stays in the text or the field that opened it.

import { all, closest, consume, isComposing } from "../page/dom.js";

export class Options {
  private owner: HTMLElement | null = null;

  constructor(
    readonly list: HTMLElement,
    private readonly onChoice: (option: HTMLElement) => void,
  ) {
    list.addEventListener("mousedown", (event) => event.preventDefault());
    list.addEventListener("click", ({ target }) => {
      const option = closest(target, "[role=option]");
      if (option) onChoice(option);
    });
  }

  get shown(): HTMLElement[] {
    return all(this.list, "[role=option]:not([hidden])");
  }

  get selected(): HTMLElement | undefined {
    return this.shown.find((option) => option.ariaSelected === "true");
  }

  open(owner: HTMLElement, option?: HTMLElement): void {
    this.owner = owner;
    this.list.hidden = false;
    owner.setAttribute("aria-controls", this.list.id);
    this.select(option);
  }

  close(): void {
    this.list.hidden = true;
    this.select();
    this.owner?.removeAttribute("aria-controls");
    this.owner = null;
  }

  select(option?: HTMLElement): void {
    for (const other of all(this.list, "[role=option]")) other.ariaSelected = String(other === option);
    if (!option) {
      this.owner?.removeAttribute("aria-activedescendant");
      return;
    }
    this.owner?.setAttribute("aria-activedescendant", option.id);
    const { scrollTop, clientHeight } = this.list;
    this.list.scrollTop = Math.max(
      Math.min(scrollTop, option.offsetTop - 32),
      option.offsetTop + option.offsetHeight + 8 - clientHeight,
    );
  }

  steer(event: KeyboardEvent): void {
    const { shown, selected } = this;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (this.list.hidden || isComposing(event) || !(step || (event.key === "Enter" && selected))) return;
    consume(event);
    if (step) this.select(shown.at(selected ? (shown.indexOf(selected) + step) % shown.length : Math.min(step, 0)));
    else if (selected) this.onChoice(selected);
  }
}
