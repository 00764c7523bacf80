// Lists the files that the user has dropped or picked. A file that came inside a folder is named by its path.

export interface IncomingFile {
  name: string;
  /** Whether the user chose a folder that contains the file, rather than the file itself. */
  inFolder: boolean;
  open: () => Promise<File>;
}

/** Whether to skip an entry of a folder: a hidden file, a Microsoft Office lock file or `node_modules`. */
const isIgnored = (name: string) => name.startsWith(".") || name.startsWith("~$") || name === "node_modules";

export function pickedFiles(chosen: Iterable<File>): IncomingFile[] {
  const files = [...chosen].map((file) => ({
    name: file.webkitRelativePath || file.name,
    inFolder: file.webkitRelativePath !== "",
    open: () => Promise.resolve(file),
  }));
  return files.filter(({ name }) => !name.split("/").slice(1).some(isIgnored));
}

type Item = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };

export async function droppedFiles(transfer: DataTransfer): Promise<IncomingFile[]> {
  // The browser empties the list when the drop handler returns, so every item is read before the first `await`.
  return (await Promise.all([...transfer.items].map(filesOfItem))).flat();
}

async function filesOfItem(item: Item): Promise<IncomingFile[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return pickedFiles(file ? [file] : []);
  // Both APIs are needed: Chromium cannot read a `FileSystemEntry` folder in a page opened from disk, and other
  // browsers have no `getAsFileSystemHandle`.
  const handle = await item.getAsFileSystemHandle?.();
  return handle
    ? walk(handle, childHandles, (file) => (file as FileSystemFileHandle).getFile())
    : walk(entry, childEntries, fileOf);
}

/** Lists the files under `node` recursively. `children` returns undefined for a node that is a file. */
async function walk<Node extends { name: string }>(
  node: Node,
  children: (node: Node) => Promise<Node[] | undefined>,
  open: (file: Node) => Promise<File>,
  name = node.name,
): Promise<IncomingFile[]> {
  const inside = await children(node);
  if (!inside) return [{ name, inFolder: true, open: () => open(node) }];
  const shown = inside.filter((child) => !isIgnored(child.name));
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
    // `readEntries` returns at most a hundred entries for each call.
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

function fileOf(entry: FileSystemEntry): Promise<File> {
  return new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
}
