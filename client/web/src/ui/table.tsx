// A table whose columns of text come before those of numbers. A heading that is false is left out.
import type { ComponentChildren } from "preact";

type Headings = (string | false | undefined)[];

export function Table(props: { class?: string; texts: Headings; numbers?: Headings; children: ComponentChildren }) {
  return (
    <div class="scrolls" tabIndex={0}>
      <table class={props.class}>
        <thead>
          <tr>
            {props.texts.map((heading) => heading && <th>{heading}</th>)}
            {props.numbers?.map((heading) => heading && <th class="number">{heading}</th>)}
          </tr>
        </thead>
        <tbody>{props.children}</tbody>
      </table>
    </div>
  );
}
