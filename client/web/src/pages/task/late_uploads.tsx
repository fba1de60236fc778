// Tells, on any page, how an upload ended when she had gone on to something else.
import { signal } from "@preact/signals";

import { rich, t } from "../../core/i18n";
import { login } from "../../core/identity";
import { href } from "../../core/router";
import { ErrorNotice } from "../../ui/page";

interface LateUpload {
  // Of the login that sent it.
  token?: string;
  task: string;
  attempt?: string;
  error?: Error;
}

const uploads = signal<LateUpload[]>([]);

export function tellLate(upload: LateUpload): void {
  uploads.value = [...uploads.value, upload];
}

function Notice({ upload }: { upload: LateUpload }) {
  const { task, attempt, error } = upload;
  const dismiss = () => (uploads.value = uploads.value.filter((other) => other !== upload));
  return (
    <div class="card stack unread-item">
      <p>
        {attempt
          ? rich("Your upload to {task} has arrived. <link>See its result</link>.", {
              task,
              link: (text) => <a href={href("attempts", attempt)} onClick={dismiss}>{text}</a>,
            })
          : t("Your upload to {task} failed. Look at your attempts, and send it again if it is not there.", { task })}
      </p>
      <ErrorNotice error={error} />
      <button onClick={dismiss}>{t("Dismiss")}</button>
    </div>
  );
}

export function LateUploads() {
  return (
    <div class="unread late-uploads not-printed" aria-live="polite">
      {uploads.value.map((upload) => upload.token === login.value?.token && <Notice upload={upload} />)}
    </div>
  );
}
