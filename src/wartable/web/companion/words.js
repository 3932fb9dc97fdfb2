import { catalogue } from "../lib/language.js";

export const t = await catalogue(import.meta.url);
