// An ESLint rule that finds words which would reach a student without t() or rich(). An element
// that is code, or has lang="en" or translate="no", may hold any.

const codeElements = ["code", "kbd", "pre"];
const textAttributes = /^(alt|aria-(label|description|roledescription|valuetext)|context|hint|label|numbers|placeholder|texts|title)$/;
const sameEverywhere = /\b(Parley|[KMG]iB|ms|px)\b/g;

const hasWords = (text) => /\p{L}{2}/u.test(text.replace(sameEverywhere, ""));

// A capitalised word and then another is prose wherever it stands.
const isProse = (text) => /^\s*\p{Lu}\p{Ll}*,? \p{Ll}{2}/u.test(text);

function isExempt(node) {
  if (node.type === "CallExpression") return ["t", "rich", "msg"].includes(node.callee.name);
  if (node.type !== "JSXElement") return false;
  const { name, attributes } = node.openingElement;
  return codeElements.includes(name.name) || attributes.some(({ name, value }) => ["lang=en", "translate=no"].includes(`${name?.name}=${value?.value}`));
}

// Whether the node's value ends up on the page, as far as the expression around it tells.
function isShown(node) {
  const { parent } = node;
  switch (parent.type) {
    case "JSXElement":
    case "JSXFragment":
      return true;
    case "JSXAttribute":
      return textAttributes.test(parent.name.name);
    case "Property":
      return parent.value === node && textAttributes.test(parent.key.name);
    case "CallExpression":
    case "NewExpression":
      return ["confirm", "counted", "Error"].includes(parent.callee.name);
    case "ConditionalExpression":
      return parent.test !== node && isShown(parent);
    case "BinaryExpression":
      return parent.operator === "+" && isShown(parent);
    case "ArrayExpression":
    case "JSXExpressionContainer":
    case "LogicalExpression":
    case "TemplateLiteral":
      return isShown(parent);
    default:
      return false;
  }
}

export const untranslatedText = {
  meta: { messages: { found: "A student may see this text, so give it to t() or rich() as a whole sentence." } },
  create(context) {
    const check = (node, text) => {
      if (typeof text !== "string" || !hasWords(text) || !(isShown(node) || isProse(text))) return;
      const around = context.sourceCode.getAncestors(node);
      // Markup among a message's values is checked like any other.
      const inElement = around.findLastIndex(({ type }) => type === "JSXElement");
      if (around.some((outer, depth) => isExempt(outer) && (outer.type === "JSXElement" || depth > inElement))) return;
      context.report({ node, messageId: "found" });
    };
    return {
      "JSXText, Literal": (node) => check(node, node.value),
      TemplateLiteral: (node) => check(node, node.quasis.map(({ value }) => value.cooked).join(" ")),
    };
  },
};
