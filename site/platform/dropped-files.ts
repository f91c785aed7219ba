/** Lists the files of a drop, including those in dropped directories. */

/** By path, with forward slashes. Undefined for a file that cannot be opened. */
type DroppedFile = [path: string, file: File | undefined];

/**
 * Call this during the drop event, since `transfer.items` is readable only then. `isHidden` receives
 * the name of each entry of a directory, and says whether to skip it.
 */
export async function listDroppedFiles(
  transfer: DataTransfer,
  isHidden: (name: string) => boolean,
): Promise<Map<string, File | undefined>> {
  const lists = [...transfer.items].map(async (item): Promise<DroppedFile[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return listFilesRecursively(entry, isHidden);
    return file ? [[file.name, file]] : [];
  });
  return new Map((await Promise.all(lists)).flat());
}

async function listFilesRecursively(
  entry: FileSystemEntry,
  isHidden: (name: string) => boolean,
): Promise<DroppedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File | undefined>((resolve) =>
      (entry as FileSystemFileEntry).file(resolve, () => resolve(undefined)),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: DroppedFile[][] = [];
  // `readEntries` returns a directory's entries in batches, and finally an empty batch.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (!batch.length) return files.flat();
    const visible = batch.filter(({ name }) => !isHidden(name));
    files.push(
      ...(await Promise.all(visible.map((child) => listFilesRecursively(child, isHidden)))),
    );
  }
}
