import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { base64Of } from "../../core/files";
import { t } from "../../core/i18n";

interface FileChooserProps {
  label: string;
  // Of the button that drops the choice.
  undo: string;
  files: File[];
  choose: (files: File[]) => void;
}

// A browser may refuse to read a file that has been saved since it was chosen.
export function readChosen(files: File[]) {
  const read = async (file: File) => {
    const base64 = await base64Of(file).catch(() => {
      throw new Error(t("{name} has been changed or moved since you chose it. Choose it again.", { name: file.name }));
    });
    return { name: file.name, base64 };
  };
  return Promise.all(files.map(read));
}

export function FileChooser({ label, undo, files, choose }: FileChooserProps) {
  const input = useRef<HTMLInputElement>(null);
  // The input is kept empty, or it would tell nothing when the same file is chosen again.
  const take = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>) => {
    if (currentTarget.files?.length) choose([...currentTarget.files]);
    currentTarget.value = "";
  };
  const clear = () => {
    input.current?.focus();
    choose([]);
  };
  return (
    <div class="row file-chooser">
      <label class="button">
        {label}
        <input ref={input} class="visually-hidden" type="file" multiple onChange={take} />
      </label>
      <span role="status" class="hidden-if-empty">
        {files.length > 0 && <code>{files.map(({ name }) => name).join(", ")}</code>}
      </span>
      {files.length > 0 && (
        <button type="button" onClick={clear}>
          {undo}
        </button>
      )}
    </div>
  );
}
