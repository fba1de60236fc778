// Checks values against the definitions of protocol/schema.json.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import Ajv from "ajv";

import { root } from "./programs.mjs";

const ajv = new Ajv({ strictTypes: false });
ajv.addSchema(JSON.parse(readFileSync(join(root, "protocol/schema.json"), "utf8")), "parley");

export function fits(definition, value) {
  return ajv.getSchema(`parley#/definitions/${definition}`)(value);
}

export function assertFits(definition, value) {
  if (!fits(definition, value)) {
    assert.fail(`not a ${definition} by the schema: ${JSON.stringify(value).slice(0, 1000)}`);
  }
}
