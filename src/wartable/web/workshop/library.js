// The user's library. On the server's own machine it is the folder that the command line uses too.
// Any other browser keeps its own.

import { api, send } from "../lib/api.js";
import { t } from "./words.js";

/** @returns {Promise<Library>} */
export async function openLibrary() {
  return (await api("library")) ? FOLDER : inBrowser(await database());
}

/** @type {Library} */
const FOLDER = {
  list: () => api("library"),
  get: (id) => api(`library/${encodeURIComponent(id)}`),
  add: (parcel) => api("library", parcel),
  put: (id, body) => send(`library/${encodeURIComponent(id)}`, { method: "PUT", body }),
  remove: (id) => send(`library/${encodeURIComponent(id)}`, { method: "DELETE" }),
};

/** @returns {Promise<IDBDatabase>} */
function database() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("wartable", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("library", { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(new Error(t("library.impossible")));
  });
}

/** @param {IDBDatabase} base @returns {Library} */
function inBrowser(base) {
  /** @param {(store: IDBObjectStore) => IDBRequest} ask @returns {Promise<any>} */
  const committed = (ask) =>
    new Promise((resolve, reject) => {
      const transaction = base.transaction("library", "readwrite");
      const request = ask(transaction.objectStore("library"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  /** @returns {Promise<{id: string, parcel: Parcel, updated: number}[]>} */
  const rows = () => committed((store) => store.getAll());
  /** @type {Library["put"]} */
  const put = (id, parcel) => committed((store) => store.put({ id, parcel, updated: Date.now() / 1000 }));
  return {
    inBrowser: true,
    put,
    remove: (id) => committed((store) => store.delete(id)),
    async list() {
      const items = (await rows()).map(({ id, updated, parcel: { kind, name } }) => ({
        id,
        updated,
        kind,
        name,
      }));
      return { items: items.sort((one, other) => other.updated - one.updated), faults: [] };
    },
    async get(id) {
      const row = await committed((store) => store.get(id));
      if (!row) throw new Error(t("library.missing"));
      return row.parcel;
    },
    async add(parcel) {
      for (const { id, parcel: old } of await rows()) {
        if (old.kind !== parcel.kind || old.name.toLowerCase() !== parcel.name.toLowerCase()) continue;
        if (JSON.stringify(old.data) === JSON.stringify(parcel.data)) return id;
        const data = await api(`workshop/${parcel.kind}/updated`, { old: old.data, new: parcel.data });
        if (data) return put(id, { ...old, data }).then(() => id);
      }
      const id = `${parcel.kind}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
      await put(id, parcel);
      return id;
    },
  };
}

/** As an option of type `file` takes it. @param {Parcel} parcel */
export function asOption(parcel) {
  return { name: parcel.name, text: JSON.stringify(parcel) };
}
