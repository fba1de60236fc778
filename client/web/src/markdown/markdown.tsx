// Markdown as Preact nodes. No HTML text is ever made or parsed, so what an author types stays text.
import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import { createContext, h, type ComponentChildren } from "preact";
import { useContext, useMemo } from "preact/hooks";

import "./markdown.css";
import { Dialogue, turnsOf } from "../ui/dialogue";
import { Formula } from "./formula";
import { lexWithFormulas } from "./formulas";
import { rules } from "./rules";

const marked = new Marked({ extensions: rules });

// Draws an image that belongs to the text.
type Picture = (address: string, text: string) => ComponentChildren;

const PictureContext = createContext<Picture>((address, text) => text || address);

// The parser sees one entity at a time, such as &le;, and never a tag.
function withEntities(text: string): string {
  const decode = (entity: string) => new DOMParser().parseFromString(`<p>${entity}`, "text/html").body.textContent;
  return text.replace(/&#?\w+;/g, (entity) => decode(entity) ?? entity);
}

function link(address: string, children: ComponentChildren) {
  if (!/^https?:\/\//i.test(address)) return children;
  return (
    <a href={address} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

// The page loads nothing from another host, so such an image becomes a link.
function Image({ href, text }: { href: string; text: string }) {
  const picture = useContext(PictureContext);
  return <>{/:|^\//.test(href) ? link(href, text || href) : picture(href, text)}</>;
}

function table({ header, rows }: Tokens.Table) {
  const row = (cells: Tokens.TableCell[]) => (
    <tr>{cells.map((cell) => h(cell.header ? "th" : "td", { style: { textAlign: cell.align } }, nodes(cell.tokens)))}</tr>
  );
  return (
    <div class="scrolls" tabIndex={0}>
      <table>
        <thead>{row(header)}</thead>
        <tbody>{rows.map(row)}</tbody>
      </table>
    </div>
  );
}

function list({ ordered, start, items }: Tokens.List) {
  const children = items.map((item) => (
    <li>
      {item.task && (item.checked ? "☑ " : "☐ ")}
      {nodes(item.tokens)}
    </li>
  ));
  return ordered ? <ol start={Number(start)}>{children}</ol> : <ul>{children}</ul>;
}

type OwnToken = { type: "formula" | "footnote"; raw: string; text: string; tokens?: Token[] };

function node(token: MarkedToken | OwnToken): ComponentChildren {
  switch (token.type) {
    case "formula":
      return <Formula typed={token.raw.trim()} />;
    case "footnote": {
      const mark = <sup>{token.text}</sup>;
      return token.tokens ? <p class="muted">{[mark, nodes(token.tokens)]}</p> : mark;
    }
    case "heading":
      return h(`h${Math.max(2, token.depth)}`, {}, nodes(token.tokens));
    case "paragraph":
      return <p>{nodes(token.tokens)}</p>;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, {}, nodes(token.tokens));
    case "br":
    case "hr":
      return h(token.type, {});
    case "code":
      return token.lang === "interaction" ? <Dialogue turns={turnsOf(token.text)} /> : <pre tabIndex={0}>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "list":
      return list(token);
    case "table":
      return table(token);
    case "link":
      return link(withEntities(token.href), nodes(token.tokens));
    case "image":
      return <Image href={token.href} text={token.text} />;
    case "text":
      return token.tokens ? nodes(token.tokens) : withEntities(token.text);
    case "escape":
      return token.text;
    case "html": {
      const typed = token.raw.replace(/^\s*<!--[^]*?-->\s*/, "");
      return typed && token.block ? <p>{typed}</p> : typed;
    }
    default:
      return null;
  }
}

function nodes(tokens: Token[]): ComponentChildren {
  return (tokens as MarkedToken[]).map(node);
}

// The page has a title of its own, so a title on the first line is left out.
export function Markdown({ text, picture }: { text: string; picture?: Picture }) {
  const children = useMemo(() => {
    const tokens = lexWithFormulas(marked, text);
    return nodes(tokens[0]?.type === "heading" && tokens[0].depth === 1 ? tokens.slice(1) : tokens);
  }, [text]);
  const prose = <div class="prose">{children}</div>;
  return picture ? <PictureContext.Provider value={picture}>{prose}</PictureContext.Provider> : prose;
}
