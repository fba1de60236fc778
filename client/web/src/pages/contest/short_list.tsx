// Keeps a season's list of contests short, until the reader asks for all of it.
import { useState } from "preact/hooks";

import { t } from "../../core/i18n";
import type { Contest } from "../../core/types";
import { inOrder, nearest } from "./order";

export function useShortList<T extends Contest>(contests: T[], mustShow: (contest: T) => boolean = () => false) {
  const [isWhole, setWhole] = useState(false);
  const near = nearest(contests);
  const all = inOrder(contests);
  const few = all.filter((contest) => near.includes(contest) || mustShow(contest));
  const button = few.length < all.length && (
    <p>
      <button aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
        {isWhole ? t("Show fewer contests") : t("Show all {count, plural, one {# contest} other {# contests}}", { count: all.length })}
      </button>
    </p>
  );
  return { shown: isWhole ? all : few, button };
}
