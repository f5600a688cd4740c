"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import type { ExportFormat } from "@/lib/contract/schemas/transfer";

export function ExportMenu({ bank }: { bank: string }): ReactNode {
  const item = (format: ExportFormat, label: string): ReactNode => (
    <MenuItem download href={`/api/v1/banks/${encodeURIComponent(bank)}/export?format=${format}`}>
      {label}
    </MenuItem>
  );
  return (
    <Menu trigger={<Button icon={Download}>Export</Button>}>
      <MenuLabel>With history, links and threads</MenuLabel>
      {item("jsonl", "JSON Lines")}
      {item("json", "JSON")}
      <MenuSeparator />
      <MenuLabel>No history, links or superseded notes</MenuLabel>
      {item("csv", "CSV")}
      {item("markdown", "Markdown")}
    </Menu>
  );
}
