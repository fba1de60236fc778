// The editor of a task's page. It draws only the lines in view and indents what is typed, so its text
// goes in and out as the clipboard's would.

export const editorOf = (page) => page.getByRole("textbox", { name: "Source", exact: true });

async function onAllText(editor, type, text) {
  await editor.press("ControlOrMeta+a");
  return editor.evaluate(
    (element, [type, text]) => {
      const clipboardData = { getData: () => text, setData: (_, copied) => (text = copied), clearData: () => undefined };
      element.dispatchEvent(Object.assign(new Event(type, { bubbles: true, cancelable: true }), { clipboardData }));
      return text;
    },
    [type, text],
  );
}

// These work in any language of the pages, and leave the focus in the editor.
const contentOf = (page) => page.locator(".editable .cm-content");
export const write = (page, source) => onAllText(contentOf(page), "paste", source);
export const sourceIn = (page) => onAllText(contentOf(page), "copy", "");

// The text of each line that is marked as an error.
export async function markedLines(page) {
  const marked = page.locator(".cm-line:has(.cm-lintRange-error)");
  await marked.first().waitFor();
  return (await marked.allTextContents()).map((line) => line.trim());
}
