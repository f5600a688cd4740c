"use client";

import Link from "next/link";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { QueueItem } from "@/lib/contract/schemas/queue";
import { CHOICES, type Choice } from "./choices";
import { useEdits } from "./edits";
import { explain, ItemBody, type OpenMemory } from "./item-body";
import { ItemEditor, rewriteOf } from "./item-editor";
import { memoriesOf, nameOf } from "./items";
import { KeyButton } from "./key-button";

interface ItemCardProps {
  item: QueueItem;
  checkbox: ReactNode;
  showsBank: boolean;
  /** False for a reader, and while the choices are for ticked items. */
  hasChoices: boolean;
  listens: boolean;
  takesFocus: boolean;
  onSettle: (choice: Choice) => Promise<boolean>;
  onOpen: OpenMemory;
}

/** The item in hand: why it is here, its texts, and the ways to settle it. */
export function ItemCard(props: ItemCardProps): ReactNode {
  const { item, checkbox, showsBank, hasChoices, listens, onSettle, onOpen } = props;
  const card = useRef<HTMLLIElement>(null);
  const [takesFocus] = useState(props.takesFocus);
  const [hasBegunEdit, setHasBegunEdit] = useState(false);
  const isEditing = useEdits().has(item.id) || hasBegunEdit;
  const rewrite = rewriteOf(item);
  const newest = memoriesOf(item).at(-1);

  useEffect(() => {
    if (!takesFocus) return;
    if (!card.current?.contains(document.activeElement)) card.current?.focus({ preventScroll: true });
    card.current?.scrollIntoView({ block: "nearest" });
  }, [takesFocus]);

  function closeEditor(): void {
    setHasBegunEdit(false);
    card.current?.focus();
  }

  return (
    <li
      ref={card}
      tabIndex={-1}
      aria-current
      aria-label={nameOf(item)}
      className="my-1 scroll-mt-24 scroll-mb-12 rounded-lg border border-accent/60 bg-raised shadow-xs outline-none"
    >
      <div className="flex min-h-9 flex-wrap items-center gap-x-2.5 border-b px-3 py-1.5">
        {checkbox}
        <p className="min-w-0 flex-1 font-medium">{explain(item)}</p>
        {showsBank && item.bank_id && (
          <Link
            href={`/banks/${item.bank_id}`}
            prefetch={false}
            className="@lg:max-w-[35%] @max-lg:basis-full truncate @max-lg:pl-6 text-muted text-xs leading-6 hover:text-ink"
          >
            {item.bank_name}
          </Link>
        )}
      </div>
      <ItemBody item={item} onOpen={onOpen} />
      {rewrite && isEditing && (
        <ItemEditor itemId={item.id} rewrite={rewrite} onSettle={onSettle} onClose={closeEditor} />
      )}
      {hasChoices && !(rewrite && isEditing) && (
        <div className="sticky bottom-0 flex flex-wrap gap-1.5 rounded-b-lg border-t bg-canvas p-2">
          {CHOICES[item.kind].map((choice, index) => (
            <KeyButton
              key={choice.shortcut}
              shortcut={choice.shortcut}
              variant={index === 0 ? "primary" : "secondary"}
              listens={listens}
              onPress={() => onSettle(choice)}
            >
              {choice.label}
            </KeyButton>
          ))}
          {rewrite && (
            <KeyButton
              shortcut={rewrite.shortcut}
              variant="ghost"
              listens={listens}
              onPress={() => setHasBegunEdit(true)}
            >
              {rewrite.label}
            </KeyButton>
          )}
          {newest && (
            <KeyButton shortcut="e" variant="ghost" listens={listens} onPress={() => onOpen(newest)}>
              Edit
            </KeyButton>
          )}
        </div>
      )}
    </li>
  );
}
