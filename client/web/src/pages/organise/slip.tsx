// A login slip, in the language that the organiser chooses for the students.
import { useEffect, useState } from "preact/hooks";

import { language, type Translator } from "../../core/i18n";
import { languages, loadTranslator, nameOfLanguage } from "../../core/language";
import { storedSignal } from "../../core/stored";
import type { NewAccount } from "../../core/types";
import { Select } from "../../ui/form";

const chosen = storedSignal("slip_language", "");

// There is no translator until the language has loaded.
export function useSlipLanguage() {
  const wanted = languages.includes(chosen.value) ? chosen.value : language();
  const [loaded, setLoaded] = useState<Record<string, Translator | "failed">>({});
  useEffect(() => {
    void loadTranslator(wanted)
      .catch(() => "failed" as const)
      .then((result) => setLoaded((known) => ({ ...known, [wanted]: result })));
  }, [wanted]);
  const result = loaded[wanted];
  const field = (
    <div class="stack" lang="en">
      <Select label="Language of the slips" value={wanted} choices={languages.map((tag) => [tag, nameOfLanguage(tag)])} onChange={(event) => (chosen.value = event.currentTarget.value)} />
      {result === "failed" && (
        <p class="notice bad" role="alert">
          This language could not be loaded. Choose English, since reloading the page would lose the passwords.
        </p>
      )}
    </div>
  );
  return { field, translator: result === "failed" ? undefined : result };
}

interface SlipProps {
  account: NewAccount;
  address: string;
  fingerprint?: string | null;
  translator: Translator;
}

export function Slip({ account: { username, name, groups, password }, address, fingerprint, translator }: SlipProps) {
  const { t, rich } = translator;
  return (
    <li lang={translator.language}>
      <strong>{name}</strong> <span class="muted">{groups?.join(", ")}</span>
      <dl>
        <dt>{t("Address")}</dt>
        <dd>{address}</dd>
        <dt>{t("Username")}</dt>
        <dd>{username}</dd>
        <dt>{t("Password")}</dt>
        <dd>{password}</dd>
      </dl>
      {fingerprint && (
        <small>
          {rich("If the browser warns of the certificate, go on only if its SHA-256 fingerprint is {fingerprint}", { fingerprint: <code>{fingerprint}</code> })}
        </small>
      )}
    </li>
  );
}
