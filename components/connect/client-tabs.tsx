"use client";

import type { ComponentProps, ReactNode } from "react";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { CLIENTS, type Connection } from "./client-settings";

type ClientTabsProps = ComponentProps<typeof Tabs> & { connection: Connection };

/** The settings to paste, with a tab for each MCP client. */
export function ClientTabs({ connection, ...props }: ClientTabsProps): ReactNode {
  return (
    <Tabs defaultValue={CLIENTS[0]?.id} {...props}>
      <TabList label="MCP client">
        {CLIENTS.map(({ id, name }) => (
          <Tab key={id} value={id}>
            {name}
          </Tab>
        ))}
      </TabList>
      {CLIENTS.map(({ id, where, text }) => (
        <TabPanel key={id} value={id} className="space-y-2 pt-3">
          <p className="text-muted">{where}</p>
          <CodeSnippet code={text(connection)} wrap />
        </TabPanel>
      ))}
    </Tabs>
  );
}
