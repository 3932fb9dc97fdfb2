// What the workshop and an editor offer each other. See docs/client.md.

interface Parcel {
  format: "wartable-content";
  version: number;
  kind: string;
  name: string;
  credit: string;
  data: any;
}

interface ContentKind {
  id: string;
  title: string;
  summary: string;
  /** An SVG path. */
  icon: string;
  csv: boolean;
}

interface LibraryItem {
  id: string;
  kind: string;
  name: string;
  updated: number;
}

interface Library {
  inBrowser?: boolean;
  list(): Promise<{ items: LibraryItem[]; faults: string[] }>;
  get(id: string): Promise<Parcel>;
  /** Resolves to its id. */
  add(parcel: Parcel): Promise<string>;
  put(id: string, parcel: Parcel): Promise<unknown>;
  remove(id: string): Promise<unknown>;
}

/** The workshop, as an editor sees it. It saves, checks, undoes and starts games. */
interface Bench {
  /** Replaced by an undo, so hold on to none of its parts. */
  data: any;
  /** The whole piece as it stands. */
  parcel(): Parcel;
  /** Change the data in place. Changes in a row with the same `stroke` are undone as one. */
  change(edit: (data: any) => void, stroke?: unknown): void;
  /** Ask one of the kind's tools on the server. */
  tool(name: string, asked: object): Promise<any>;
  /** Let the user pick a picture. `size` is the one that it came in. */
  picture(longest?: number): Promise<{ picture: string; size: [number, number] } | null>;
}

interface Editor {
  element: Element;
  /** Called at the start and after every change. After an undo or a redo, `replaced` is true. */
  update(replaced: boolean): void;
}

/** web/workshop/editors/KIND.js */
interface EditorModule {
  mount(bench: Bench): Editor | Promise<Editor>;
}
