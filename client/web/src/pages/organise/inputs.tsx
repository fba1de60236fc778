// Inputs of the organisers' forms.
import type { JSX } from "preact";

import { Field } from "../../ui/page";

export function Choice({ label, name, choices }: { label: string; name: string; choices: [value: string, text: string][] }) {
  return (
    <Field label={label}>
      <select name={name}>
        {choices.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface TickProps {
  label: string;
  name: string;
  defaultChecked?: boolean;
  onChange?: JSX.GenericEventHandler<HTMLInputElement>;
}

export function Tick({ label, ...input }: TickProps) {
  return (
    <label class="tick">
      <input type="checkbox" {...input} /> <span>{label}</span>
    </label>
  );
}
