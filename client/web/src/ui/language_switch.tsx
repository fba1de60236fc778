import { language, t } from "../core/i18n";
import { chosenLanguage, languages, nameOfLanguage } from "../core/language";

export function LanguageSwitch() {
  return (
    <select aria-label={t("Language of the pages")} value={language()} onChange={(event) => (chosenLanguage.value = event.currentTarget.value)}>
      {languages.map((tag) => (
        <option key={tag} value={tag} lang={tag}>
          {nameOfLanguage(tag)}
        </option>
      ))}
    </select>
  );
}
