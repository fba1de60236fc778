// Parts of the client that are fetched when they are first shown.
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";

import { t } from "../core/i18n";
import { Pending } from "./page";

// A browser remembers that a module failed, and an upgraded server has other files, so only a
// reload helps.
export function NotLoaded() {
  return (
    <p class="notice bad" role="alert">
      {t("A part of this page could not be loaded. The connection was lost, or the server has been upgraded.")}{" "}
      <button type="button" onClick={() => location.reload()}>{t("Reload the page")}</button>
    </p>
  );
}

// const Editor = lazy(async () => (await import("./editor")).Editor)
//
// `StandIn` takes the same props, and is shown until the part has come, and if it never does.
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>, StandIn?: ComponentType<Props>) {
  const state = signal<{ Loaded?: ComponentType<Props>; hasFailed?: boolean }>({});
  return function Lazy(props: Props) {
    const { Loaded, hasFailed } = state.value;
    useEffect(() => {
      if (Loaded) return;
      load().then(
        (component) => (state.value = { Loaded: component }),
        () => (state.value = { hasFailed: true }),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return (
      <>
        {hasFailed && <NotLoaded />}
        {StandIn ? <StandIn {...props} /> : !hasFailed && <Pending />}
      </>
    );
  };
}
