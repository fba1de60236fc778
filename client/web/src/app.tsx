// What every page has around it: the navigation, the login, and the state of the connection.
import { useEffect, useRef } from "preact/hooks";
import { useLocation } from "wouter-preact";

import { isHttpLost, isSocketLost } from "./core/connection";
import { rich, t } from "./core/i18n";
import { isLoginEnded, login } from "./core/identity";
import { isCatalogueMissing } from "./core/language";
import { logOut } from "./core/login";
import { href } from "./core/router";
import { ContestWatch } from "./pages/contest/watch";
import { LateUploads } from "./pages/task/late_uploads";
import { mayLeave } from "./play/leaving";
import { Routes } from "./routes";
import { LanguageSwitch } from "./ui/language_switch";
import { NotLoaded } from "./ui/lazy";
import { NavLink } from "./ui/nav_link";

function Header() {
  const user = login.value?.user;
  return (
    <header class="site">
      <a class="brand" href={href()}>
        <svg viewBox="0 0 32 32" aria-hidden="true">
          <path class="brand-shape" d="M16 2 30 12 25 29H7L2 12Z" />
          <path class="brand-lines" d="M2 12h28L7 29" />
        </svg>
        Parley
      </a>
      <nav aria-label={t("Main")}>
        <NavLink to={[]}>{t("Home")}</NavLink>
        <NavLink to={["join"]} isSection>{t("Join a game")}</NavLink>
        {user && <NavLink to={["history"]}>{t("History")}</NavLink>}
        {user?.organiser && <NavLink to={["organise"]} isSection>{t("Organise")}</NavLink>}
        {user?.organiser && <NavLink to={["library"]} isSection>{t("Library")}</NavLink>}
      </nav>
      <div class="who">
        <LanguageSwitch />
        {user ? (
          <>
            <span>{user.name}</span>
            <button onClick={() => mayLeave() && logOut()}>{t("Log out")}</button>
          </>
        ) : (
          <NavLink to={["login"]}>{t("Log in")}</NavLink>
        )}
      </div>
    </header>
  );
}

function LoginEnded() {
  if (login.value || !isLoginEnded.value) return null;
  return (
    <p class="login-ended" role="alert">
      {rich("Your login has expired, or an organiser has ended it. You are a guest now, so nothing that you send counts. <link>Log in again</link>.", {
        link: (text) => <a href={href("login")}>{text}</a>,
      })}{" "}
      <button class="small" onClick={() => (isLoginEnded.value = false)}>
        {t("Go on as a guest")}
      </button>
    </p>
  );
}

export function App() {
  const [address] = useLocation();
  const isLost = isHttpLost.value || isSocketLost.value;
  const token = login.value?.token;
  const main = useRef<HTMLElement>(null);

  // A new page starts at its top, for the eye and for the keyboard.
  useEffect(() => {
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [address]);

  return (
    <>
      <Header />
      <div role="status" class="connection">
        {isLost && <p>{t("The connection to the server is lost. Trying again…")}</p>}
        <LoginEnded />
      </div>
      <main ref={main} tabIndex={-1}>
        {isCatalogueMissing.value && <NotLoaded />}
        <Routes key={`${token} ${address}`} />
      </main>
      <ContestWatch key={token} />
      <LateUploads />
    </>
  );
}
