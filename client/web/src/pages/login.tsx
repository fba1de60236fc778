import { t } from "../core/i18n";
import { logIn } from "../core/login";
import { Form, Input, type FormText } from "../ui/form";
import { Page } from "../ui/page";

export function LoginPage() {
  const submit = (text: FormText) => logIn(text("username"), text("password"));
  return (
    <div class="narrow">
      <Page title={t("Log in")}>
        <Form onSubmit={submit} class="card stack">
          <Input label={t("Username")} name="username" required autocomplete="username" autocapitalize="none" />
          <Input label={t("Password")} name="password" type="password" required autocomplete="current-password" />
          <button class="primary wide">{t("Log in")}</button>
        </Form>
        <p class="muted">{t("Your coach has both. You can practise without an account.")}</p>
      </Page>
    </div>
  );
}
