import type { ReactNode } from "react";
import ReactMarkdown, { type Components, type Options } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { keepAsWritten } from "./keep-as-written";

const PLUGINS: Options["remarkPlugins"] = [[remarkGfm, { singleTilde: false }], keepAsWritten, remarkBreaks];

/** A memory's headings are not the page's, so they stay out of its outline. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className="font-semibold">{children}</p>;
}

const COMPONENTS: Components = {
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  h5: Heading,
  h6: Heading,
  a({ href = "", children }) {
    const showsAddress = [href, href.replace(/^(?:http:\/\/|mailto:)/, "")].includes(String(children));
    return (
      <>
        <a href={href} target="_blank" rel="noopener noreferrer nofollow" className="link">
          {children}
        </a>
        {!showsAddress && <span className="text-muted"> ({href})</span>}
      </>
    );
  },
  code({ node, className, children }) {
    const language = className?.replace("language-", "");
    const { meta } = (node?.data ?? {}) as { meta?: string };
    return (
      <>
        {language && (
          <span className="block text-muted">
            {language} {meta}
          </span>
        )}
        <code>{children}</code>
      </>
    );
  },
  input: ({ checked }) => (
    <span role="img" aria-label={checked ? "Done" : "Not done"}>
      {checked ? "☑" : "☐"}
    </span>
  ),
};

export default function Markdown({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
}
