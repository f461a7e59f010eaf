// The names of emoji, in a module of their own so that they are loaded on demand.

export { gemoji } from "gemoji";
