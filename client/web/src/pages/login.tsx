import { logIn } from "../core/login";
import { useAction } from "../core/resource";
import { navigate } from "../core/router";
import { Field, Form, Page } from "../ui/page";

export function LoginPage() {
  const action = useAction();
  const submit = async (text: (name: string) => string) => {
    await logIn(text("username"), text("password"));
    navigate();
  };
  return (
    <div class="narrow">
      <Page title="Log in">
        <Form action={action} onSubmit={submit} class="card stack">
          <Field label="Username">
            <input name="username" required autocomplete="username" autocapitalize="none" />
          </Field>
          <Field label="Password">
            <input name="password" type="password" required autocomplete="current-password" />
          </Field>
          <button class="primary">Log in</button>
        </Form>
        <p class="muted">Your coach has both. You can practise without an account.</p>
      </Page>
    </div>
  );
}
