// Sends files one after another. Each has a row that shows its progress or why it failed, and that can stand in the text.

import { showToast } from "../../static/js/page.js";
import { call, type Media, messageOf, sendFile } from "./page/api.js";
import { t } from "./page/config.js";
import { byId, inputById, make } from "./page/dom.js";
import { ApiError } from "./page/protocol.js";

/** A file, or the address of a picture for the blog to fetch. */
export type Source = File | URL;

export const PICTURES = "image/*,.heic,.heif";
const PREVIEW_WIDTH = 720;

const uploads = new Map<string, Upload>();
let queue = Promise.resolve();

function button(label: string, onClick: () => void): HTMLElement {
  const element = make("button", { type: "button", class: "link" }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** Whether both ends of an element are in the window, and under no toolbar or panel. */
function isInSight(element: HTMLElement): boolean {
  const { left, width, top, bottom } = element.getBoundingClientRect();
  return [top + 1, bottom - 1].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
}

export class Upload {
  readonly id = `upload${uploads.size}-${Date.now()}`;
  readonly name: string;
  readonly row = make("div", { class: "upload" });
  state: "sending" | "failed" | "settled" = "sending";
  /** Stays null if the author gives up. */
  media: Media | null = null;
  mayRetry = false;

  constructor(
    readonly source: Source,
    private readonly onSettled: (upload: Upload) => void,
    readonly alt = "",
  ) {
    this.name = source instanceof File ? source.name : source.host;
    uploads.set(this.id, this);
    byId("rd-uploads").append(this.row);
    this.send();
  }

  /** The page's policy allows no blob addresses, and a small canvas is lighter than the photo anyway. */
  async preview(): Promise<HTMLCanvasElement | null> {
    if (!(this.source instanceof File) || !this.source.type.startsWith("image/")) return null;
    const bitmap = await createImageBitmap(this.source).catch(() => null);
    if (!bitmap) return null;
    const width = Math.min(bitmap.width, PREVIEW_WIDTH);
    const height = (bitmap.height * width) / bitmap.width;
    // Of a tall picture only the top is shown, so that the row and the text after it stay near.
    const canvas = Object.assign(make("canvas"), { width, height: Math.min(height, width) });
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
    return canvas;
  }

  send(): void {
    const { source, name } = this;
    const progress = make("progress", { "aria-label": t("uploading", { name }) });
    this.state = "sending";
    this.row.replaceChildren(make("span", {}, name), progress);
    queue = queue.then(async () => {
      try {
        this.media = await (source instanceof File
          ? sendFile(source, (fraction) => progress.setAttribute("value", String(fraction)))
          : call<Media>("/media/fetch", { url: source.href }));
      } catch (error) {
        return this.fail(error);
      }
      this.settle();
    });
  }

  private fail(error: unknown): void {
    this.state = "failed";
    this.mayRetry = error instanceof ApiError && error.isPassing;
    const message = messageOf(error);
    this.row.lastChild?.replaceWith(
      make("p", { class: "problem", role: "alert" }, message),
      this.mayRetry ? button(t("retry"), () => this.send()) : "",
      button(t(this.source instanceof File ? "dismiss" : "keepLinked"), () => this.settle()),
    );
    // Scrolling to the row would take the author away from what they are writing.
    if (!isInSight(this.row)) showToast(`${this.name}: ${message}`, true);
  }

  private settle(): void {
    this.state = "settled";
    this.row.remove();
    this.onSettled(this);
  }
}

const failed = (): Upload[] => [...uploads.values()].filter(({ state, row }) => state === "failed" && row.isConnected);

export const uploadById = (id: string): Upload | undefined => uploads.get(id);
export const uploadsSettled = (): Promise<void> => queue;
export const isUploading = (): boolean =>
  [...uploads.values()].some(({ state }) => state === "sending") || failed().some(({ mayRetry }) => mayRetry);
export const failedUploads = (): string[] =>
  failed().flatMap(({ source, name }) => (source instanceof File ? [name] : []));

/** The place of an upload exists in one view alone, so another view has to wait for it. */
export async function uploadsAreIn(): Promise<boolean> {
  await queue;
  const [upload] = failed();
  if (upload) showToast(t("uploadFirst", { name: upload.name }), true);
  upload?.row.scrollIntoView({ block: "center" });
  return !upload;
}

addEventListener("online", () => {
  for (const upload of failed()) if (upload.mayRetry) upload.send();
});

/** Lets the author choose files on their device. */
export function pickFiles(accept: string, receive: (files: File[]) => void): void {
  const picker = Object.assign(inputById("rd-file"), { accept, value: "" });
  picker.onchange = () => picker.files?.length && receive([...picker.files]);
  picker.click();
}
