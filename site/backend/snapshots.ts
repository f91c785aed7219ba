/**
 * Caches the memory of a Pyodide that has just imported the package, so that later visits start
 * from it. If storage is denied or full, every visit starts without a snapshot.
 */

// The worker's URL has a content hash that covers everything that the snapshot depends on.
const CACHE_KEY = location.href;
const CACHE_NAME = `puzzlepad-snapshot-${new URL(".", CACHE_KEY)}`;
// Most of the memory is zero. Only the nonzero blocks are stored, and a header lists their indices.
const BLOCK_BYTES = 2 ** 16;
const INDICES_HEADER = "Block-Indices";

export async function loadSnapshot(): Promise<ArrayBuffer | undefined> {
  try {
    const response = await caches.match(CACHE_KEY, { cacheName: CACHE_NAME });
    if (!response) return undefined;
    const indices = JSON.parse(response.headers.get(INDICES_HEADER) ?? "");
    return expandBlocks(await response.arrayBuffer(), indices);
  } catch {
    return undefined;
  }
}

export async function storeSnapshot(snapshot: Uint8Array<ArrayBuffer>): Promise<void> {
  const getBlock = (index: number) =>
    snapshot.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES);
  const blockCount = Math.ceil(snapshot.length / BLOCK_BYTES);
  const indices = [...Array(blockCount).keys()].filter((index) => getBlock(index).some(Boolean));
  const headers = { [INDICES_HEADER]: JSON.stringify(indices) };
  await caches.delete(CACHE_NAME);
  const cache = await caches.open(CACHE_NAME);
  await cache.put(CACHE_KEY, new Response(new Blob(indices.map(getBlock)), { headers }));
}

/** Trailing zero blocks are omitted, because a new WebAssembly memory is zero-initialized. */
function expandBlocks(blocks: ArrayBuffer, indices: number[]): ArrayBuffer {
  const snapshot = new Uint8Array((Math.max(...indices) + 1) * BLOCK_BYTES);
  for (const [storedIndex, memoryIndex] of indices.entries()) {
    const block = new Uint8Array(blocks, storedIndex * BLOCK_BYTES, BLOCK_BYTES);
    snapshot.set(block, memoryIndex * BLOCK_BYTES);
  }
  return snapshot.buffer;
}
