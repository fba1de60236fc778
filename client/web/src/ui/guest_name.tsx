// Asks a guest for their name, which the browser remembers. An account is not asked.
import { guestName, login } from "../core/identity";
import { useValue } from "../core/value";
import { Field } from "./page";

export function GuestNameField() {
  const name = useValue(guestName);
  if (useValue(login)) return null;
  return (
    <Field label="Your name">
      <input required value={name} onInput={(event) => guestName.set(event.currentTarget.value)} />
    </Field>
  );
}
