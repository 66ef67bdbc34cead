// The browser's storage. `blocks` has the files' bytes, and `facts` has what is known about them.

export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opened = null;

function open() {
  const request = indexedDB.open("offtime", 1);
  request.onupgradeneeded = () => ["blocks", "facts"].forEach((name) => request.result.createObjectStore(name));
  return result(request);
}

// Browsers drop a connection when a page sleeps, or its storage is cleared.
async function begin(mode) {
  const on = async () => (await (opened ??= open())).transaction(["blocks", "facts"], mode, { durability: "strict" });
  return on().catch(() => {
    opened = null;
    return on();
  });
}

export async function reading(use) {
  const transaction = await begin("readonly");
  return use(transaction.objectStore("facts"), transaction.objectStore("blocks"));
}

// All or nothing, and on the disk by the time that it resolves.
export async function writing(change) {
  const transaction = await begin("readwrite");
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("The change was cut short."));
    try {
      change(transaction.objectStore("facts"), transaction.objectStore("blocks"));
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}

export const fact = (name) => reading((facts) => result(facts.get(name)));
export const record = (name, value) => writing((facts) => facts.put(value, name));
