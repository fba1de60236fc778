// The two ways in which every browser test runs: in Chromium over plain HTTP, as in a classroom, and
// with TEST_BROWSER=firefox in Firefox over HTTPS. Neither can look up a name beyond `hosts`.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium, firefox } from "playwright-core";

import { classroomHost } from "../../end_to_end/support/network.mjs";
import { serverDefaults } from "../../end_to_end/support/server.mjs";

// Names of loopback that a browser does not trust as it does localhost.
export const hosts = { own: "classroom.test", other: "elsewhere.test" };

function findProgram(variable, name) {
  const path = process.env[variable] ?? process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);
  assert(path, `${name} is not on the PATH. Install it, or set ${variable} to the program`);
  return path;
}

const firefoxUserPrefs = {
  "network.dns.localDomains": Object.values(hosts).join(","),
  "network.dns.disabled": true,
  "network.dns.native_https_query": false,
  "network.trr.mode": 5, // no DNS over HTTPS
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "dom.push.connection.enabled": false,
  // Spare processes and pages only cost time.
  "dom.ipc.processPrelaunch.enabled": false,
  "browser.newtab.preload": false,
  // The panel would take the keyboard from the page.
  "browser.download.alwaysOpenPanel": false,
};

const engines = {
  chromium: {
    scheme: "http",
    launch(options) {
      const rules = `MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE ${classroomHost}`;
      const args = [`--host-resolver-rules=${rules}`, "--no-proxy-server"];
      return chromium.launch({ executablePath: findProgram("CHROMIUM", "chromium"), args, ...options });
    },
  },
  firefox: {
    scheme: "https",
    // This channel drives a stock Firefox, over WebDriver BiDi.
    launch: (options) => firefox.launch({ channel: "moz-firefox", executablePath: findProgram("FIREFOX", "firefox-esr"), firefoxUserPrefs, ...options }),
  },
};

const name = process.env.TEST_BROWSER ?? "chromium";
assert(Object.hasOwn(engines, name), `TEST_BROWSER is "${name}", but must be chromium or firefox`);

export const { scheme, launch } = engines[name];
export const isFirefox = name === "firefox";
serverDefaults.tls = scheme === "https";

// The options of a test that cannot run in Firefox, for this reason.
export const notInFirefox = (reason) => ({ skip: isFirefox && reason });
