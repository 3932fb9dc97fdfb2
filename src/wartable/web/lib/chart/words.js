import { catalogue } from "../language.js";

export const t = await catalogue(import.meta.url);
