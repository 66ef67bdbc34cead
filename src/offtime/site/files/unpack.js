// A bundle is a line of JSON that gives each file's path and size, and then their bytes.
// Python's own unzipping would add a second to every start.

export function unpack(FS, bundle) {
  let at = bundle.indexOf(10) + 1;
  const folders = new Set();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, bundle.subarray(at, (at += size)), { canOwn: true });
  }
}
