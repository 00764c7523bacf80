// Files as a drop or a picker gives them, with their paths inside any folder.

export interface Given {
  name: string;
  /** It came with a folder, and was not itself chosen. */
  inFolder: boolean;
  open: () => Promise<File>;
}

/** Hidden files, Office's lock files and other programs' packages. */
const isHidden = (name: string) => name.startsWith(".") || name.startsWith("~$") || name === "node_modules";

export function picked(chosen: Iterable<File>): Given[] {
  const given = [...chosen].map((file) => ({
    name: file.webkitRelativePath || file.name,
    inFolder: file.webkitRelativePath !== "",
    open: () => Promise.resolve(file),
  }));
  return given.filter(({ name }) => !name.split("/").slice(1).some(isHidden));
}

type Item = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };

export async function dropped(transfer: DataTransfer): Promise<Given[]> {
  // The items are gone once the event is over, so all are taken before the first wait.
  return (await Promise.all([...transfer.items].map(take))).flat();
}

async function take(item: Item): Promise<Given[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return picked(file ? [file] : []);
  // Chromium cannot read a folder's entries in a page opened from disk, and other browsers have no handles.
  const handle = await item.getAsFileSystemHandle?.();
  return handle
    ? walk(handle, childHandles, (file) => (file as FileSystemFileHandle).getFile())
    : walk(entry, childEntries, fileOf);
}

/** `children` gives undefined for a file. */
async function walk<Node extends { name: string }>(
  node: Node,
  children: (node: Node) => Promise<Node[] | undefined>,
  open: (file: Node) => Promise<File>,
  name = node.name,
): Promise<Given[]> {
  const inside = await children(node);
  if (!inside) return [{ name, inFolder: true, open: () => open(node) }];
  const shown = inside.filter((child) => !isHidden(child.name));
  return (await Promise.all(shown.map((child) => walk(child, children, open, `${name}/${child.name}`)))).flat();
}

async function childHandles(handle: FileSystemHandle): Promise<FileSystemHandle[] | undefined> {
  if (!(handle instanceof FileSystemDirectoryHandle)) return undefined;
  const children = [];
  for await (const child of handle.values()) children.push(child);
  return children;
}

async function childEntries(entry: FileSystemEntry): Promise<FileSystemEntry[] | undefined> {
  if (!entry.isDirectory) return undefined;
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    // A reader gives a folder's entries a hundred at a time.
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

function fileOf(entry: FileSystemEntry): Promise<File> {
  return new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
}
