// Login slips. The server gives a password once, so new ones are held here, in memory only, until the
// organiser says that they are printed. Meanwhile the browser asks before it leaves or reloads.
import { signal } from "@preact/signals";

import { counted } from "../../core/format";
import { useResource } from "../../core/resource";
import { href, navigate } from "../../core/router";
import { storedSignal } from "../../core/stored";
import type { NewAccount, ServerAddress } from "../../core/types";
import { Input } from "../../ui/form";
import { Page } from "../../ui/page";
import { Slip, useSlipLanguage } from "./slip";

const isLocal = (address: string) => /^(\w+:\/\/)?(localhost|127\.|0\.0\.0\.0|\[::1?\])/.test(address);

// By the address that it replaces, so that it is not printed once the computer is on another network.
const typedAddress = storedSignal<Record<string, string>>("slips-address", {});

const unprinted = signal<NewAccount[]>([]);

unprinted.subscribe((accounts) => {
  window.onbeforeunload = accounts.length > 0 ? (event) => event.preventDefault() : null;
});

export function addSlips(accounts: NewAccount[]): void {
  const renewed = new Set(accounts.map(({ username }) => username));
  unprinted.value = [...unprinted.value.filter(({ username }) => !renewed.has(username)), ...accounts];
}

// A slip that is waiting follows a change to its account.
export function amendSlip(username: string, change: Partial<NewAccount>): void {
  unprinted.value = unprinted.value.map((slip) => (slip.username === username ? { ...slip, ...change } : slip));
}

export function UnprintedSlips() {
  const count = unprinted.value.length;
  if (count === 0) return null;
  return (
    <div class="notice partial spread">
      <span>
        <strong>{counted(count, "login slip is", "login slips are")} waiting.</strong> Closing or reloading this tab loses
        the passwords.
      </span>
      <a class="button primary" href={href("slips")}>
        Show the slips
      </a>
    </div>
  );
}

export function SlipsPage() {
  const accounts = unprinted.value;
  const server = useResource<ServerAddress>("server").data;
  const here = `${location.origin}${location.pathname}`.replace(/\/$/, "");
  const suggested = (isLocal(here) ? server?.addresses[0] : undefined) ?? here;
  const address = typedAddress.value[suggested] ?? suggested;
  const { field: languageField, translator } = useSlipLanguage();
  const forget = () => {
    if (!confirm("Forget these passwords? They cannot be shown again, only reset.")) return;
    unprinted.value = [];
    navigate("organise");
  };
  // No stack around the slips: within a grid, Firefox splits them between sheets.
  return (
    <div>
      <div class="not-printed">
        <Page title="Login slips" context={<a href={href("organise")}>Organise</a>}>
          {accounts.length === 0 ? (
            <p class="notice">No slips are waiting. A password is shown only once; to get a new slip, reset it.</p>
          ) : (
            <div class="card stack">
              <p>These passwords are shown only now. Print them, or save them as a PDF, before you close this tab.</p>
              <Input
                label="The address that students open"
                value={address}
                list="addresses"
                onInput={(event) => (typedAddress.value = { [suggested]: event.currentTarget.value })}
              />
              <datalist id="addresses">
                {server?.addresses.map((known) => <option key={known} value={known} />)}
              </datalist>
              {isLocal(address) && (
                <p class="notice partial">
                  This address works only on this computer. Type its address on the network, which the server prints
                  when it starts with <code>--listen 0.0.0.0:8080</code>.
                </p>
              )}
              {languageField}
              <div class="row">
                <button class="primary" disabled={!translator} onClick={() => print()}>
                  Print {counted(accounts.length, "slip", "slips")}
                </button>
                <button onClick={forget}>Done, forget the passwords</button>
              </div>
            </div>
          )}
        </Page>
      </div>
      <ul class="plain-list slips">
        {translator && accounts.map((account) => (
          <Slip key={account.username} account={account} address={address} fingerprint={server?.fingerprint} translator={translator} />
        ))}
      </ul>
    </div>
  );
}
