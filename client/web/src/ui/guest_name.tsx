// Asks a guest for their name, which the browser remembers. An account is not asked.
import { t } from "../core/i18n";
import { guestName, login } from "../core/identity";
import { Input } from "./form";

export function GuestNameField() {
  if (login.value) return null;
  return <Input label={t("Your name")} required value={guestName.value} onInput={(event) => (guestName.value = event.currentTarget.value)} />;
}
