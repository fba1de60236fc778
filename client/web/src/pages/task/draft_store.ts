// Where drafts are kept. An account's stay in the browser, encrypted with a key that the server gives
// only to a login and that is never stored, so the next student cannot read them by any means. A guest
// cannot log out, so a guest's last only as long as the tab, and pass to the account that logs in there.
import { xchacha20poly1305 } from "@noble/ciphers/chacha";
import { bytesToHex, bytesToUtf8, hexToBytes, utf8ToBytes } from "@noble/ciphers/utils";
import { managedNonce } from "@noble/ciphers/webcrypto";

// Each name has a list of texts.
export interface DraftStore {
  read: (name: string) => string[];
  // False if there is no room.
  write: (name: string, texts: string[]) => boolean;
}

const prefix = `parley:${location.pathname}:drafts:`;

// Of the 5 million characters that a browser stores, some must be left for the login.
const maxStoredCharacters = 4_500_000;
const staleMs = 90 * 24 * 3600 * 1000;

const namesIn = (storage: Storage) => Object.keys(storage).filter((key) => key.startsWith(prefix));

function tryToSet(storage: Storage, key: string, value: string): boolean {
  try {
    storage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

// Only when it must, it drops the drafts that nobody has changed for long.
function makeRoom(key: string, characters: number): boolean {
  const others = () => namesIn(localStorage).filter((other) => other !== key);
  const fits = () => others().reduce((sum, other) => sum + localStorage[other].length, characters) <= maxStoredCharacters;
  if (fits()) return true;
  if (characters > maxStoredCharacters) return false;
  for (const other of others()) if (parseInt(localStorage[other]) < Date.now() - staleMs) localStorage.removeItem(other);
  return fits();
}

const guestStore: DraftStore = {
  read: (name) => JSON.parse(sessionStorage.getItem(prefix + name) ?? "[]"),
  write: (name, texts) => tryToSet(sessionStorage, prefix + name, JSON.stringify(texts)),
};

function accountStore(secret: Uint8Array): DraftStore {
  const cipher = managedNonce(xchacha20poly1305)(secret);
  // The tag of an empty message tells accounts apart, and nothing of them.
  const owner = bytesToHex(xchacha20poly1305(secret, new Uint8Array(24)).encrypt(new Uint8Array()));
  const keyOf = (name: string) => `${prefix}${owner}:${name}`;
  return {
    read: (name) => {
      const sealed = localStorage.getItem(keyOf(name))?.split(" ")[1];
      try {
        return sealed ? JSON.parse(bytesToUtf8(cipher.decrypt(hexToBytes(sealed)))) : [];
      } catch {
        return [];
      }
    },
    write: (name, texts) => {
      const value = `${Date.now()} ${bytesToHex(cipher.encrypt(utf8ToBytes(JSON.stringify(texts))))}`;
      return makeRoom(keyOf(name), value.length) && tryToSet(localStorage, keyOf(name), value);
    },
  };
}

// `draftKey` is that of GET /me.
export function openDraftStore(draftKey?: string): DraftStore {
  if (!draftKey) return guestStore;
  const store = accountStore(hexToBytes(draftKey));
  for (const key of namesIn(sessionStorage)) {
    const name = key.slice(prefix.length);
    if (store.write(name, [...new Set([...guestStore.read(name), ...store.read(name)])])) sessionStorage.removeItem(key);
  }
  return store;
}
