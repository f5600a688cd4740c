"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange } from "@/components/data/hooks";
import { Button } from "@/components/ui/button";
import { TextareaField, TextField } from "@/components/ui/field";
import { Card, Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { toast } from "@/components/ui/toast";

export function DetailsForm(): ReactNode {
  const bank = useBank();
  const [name, setName] = useState(bank.name);
  const [description, setDescription] = useState(bank.description ?? "");
  const update = useChange("updateBank", { silent: true, onSuccess: () => toast("Saved") });
  const isRenamed = name.trim() !== bank.name;

  function submit(event: FormEvent): void {
    event.preventDefault();
    update.mutate({
      bank: bank.id,
      name: isRenamed ? name.trim() : undefined,
      description: description.trim() || null,
    });
  }

  return (
    <Section title="Details">
      <Card>
        <form onSubmit={submit} className="flex flex-col gap-4">
          <TextField
            label="Name"
            hint="A name that starts with user- or project- sets how recall filters by tag."
            error={name.trim() === "" ? "Give the bank a name." : update.error?.message}
            required
            maxLength={255}
            autoComplete="off"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
          {isRenamed && (
            <Notice tone="warning">
              An agent that still uses the name {bank.name} will start a new, empty bank. Those that use the
              id are not affected.
            </Notice>
          )}
          <TextareaField
            label="Description"
            rows={2}
            maxLength={2000}
            value={description}
            onChange={(event) => setDescription(event.target.value)}
          />
          <Button
            type="submit"
            variant="primary"
            loading={update.isPending}
            disabled={name.trim() === ""}
            className="self-start"
          >
            Save
          </Button>
        </form>
      </Card>
    </Section>
  );
}
