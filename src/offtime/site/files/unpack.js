// A bundle is a line of JSON that gives each file's path and size, and then their bytes.
// Python's own unzipping would add a second to every start.

export function filesIn(bundle) {
  let at = bundle.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  return index.map(([path, size]) => [path, bundle.subarray(at, (at += size))]);
}

export function unpack(FS, files) {
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) FS.mkdirTree(folder);
  for (const [path, bytes] of files) FS.writeFile(path, bytes, { canOwn: true });
}
