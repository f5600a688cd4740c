"use client";

import "@xyflow/react/style.css";
import "./canvas.css";
import {
  Background,
  type Connection,
  Controls,
  MiniMap,
  Panel,
  ReactFlow,
  ReactFlowProvider,
} from "@xyflow/react";
import { LocateFixed, WandSparkles } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { usePlanActions } from "../plan-actions";
import { colorOf } from "../task-look";
import { DependencyLine } from "./dependency-line";
import { edgesOf, nodesOf, type Scene, type TaskNode } from "./flow-elements";
import { lookOfNode, TaskCard } from "./task-card";
import { useCamera } from "./use-camera";
import { useLayout } from "./use-layout";

const NODE_TYPES = { task: TaskCard };
const EDGE_TYPES = { dependency: DependencyLine };
/** Below this zoom a card is drawn as a coloured tile with its icon. */
const FAR_ZOOM = 0.4;
/** Above this many nodes, those out of view are not rendered and edges recede. */
const MANY_NODES = 100;

type PlanCanvasProps = Omit<Scene, "boxes">;

export function PlanCanvas(props: PlanCanvasProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Canvas {...props} />
    </ReactFlowProvider>
  );
}

function Canvas({ graph, collapsed, search, openId }: PlanCanvasProps): ReactNode {
  const { canWrite, addDependency } = usePlanActions();
  const canvas = useRef<HTMLDivElement>(null);
  const { boxes, isTidy, tidy } = useLayout(graph, collapsed);
  const [isFar, setFar] = useState(false);
  const [hoveredId, setHoveredId] = useState<string | null>(null);
  const [chosenEdge, chooseEdge] = useState<string | null>(null);

  const scene = useMemo(
    () => ({ graph, boxes, collapsed, search, openId }),
    [graph, boxes, collapsed, search, openId],
  );
  const nodes = useMemo(() => nodesOf(scene), [scene]);
  const edges = useMemo(
    () => edgesOf(scene, hoveredId ?? openId).map((edge) => ({ ...edge, selected: edge.id === chosenEdge })),
    [scene, hoveredId, openId, chosenEdge],
  );
  const showWork = useCamera(canvas, nodes);
  const isCrowded = nodes.length > MANY_NODES;

  function connect({ source, target }: Connection): void {
    const keyOf = (id: string): string => graph.tasks.find((task) => task.id === id)?.key ?? id;
    addDependency(keyOf(target), keyOf(source));
  }

  return (
    <div
      ref={canvas}
      data-far={isFar}
      data-crowded={isCrowded}
      className="plan-canvas relative min-h-64 flex-1 bg-canvas"
    >
      <ReactFlow
        aria-label="Task graph. The outline view lists the same tasks."
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        onInit={showWork}
        onMove={(_event, { zoom }) => setFar(zoom < FAR_ZOOM)}
        onConnect={connect}
        onEdgeClick={(_event, edge) => chooseEdge(edge.id)}
        onPaneClick={() => chooseEdge(null)}
        onNodeMouseEnter={(_event, node) => setHoveredId(node.id)}
        onNodeMouseLeave={() => setHoveredId(null)}
        nodesConnectable={canWrite}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        deleteKeyCode={null}
        zIndexMode="manual"
        connectionRadius={40}
        onlyRenderVisibleElements={isCrowded}
        defaultMarkerColor={null}
        minZoom={0.03}
        maxZoom={1.6}
      >
        <Background gap={20} />
        <Controls showInteractive={false} />
        <MiniMap
          className="max-sm:hidden"
          pannable
          zoomable
          width={168}
          height={108}
          nodeColor={minimapColor}
          ariaLabel="Map of the whole plan"
        />
        <Panel position="top-right" className="flex gap-2">
          {!isTidy && (
            <Button size="sm" icon={WandSparkles} onClick={tidy}>
              Tidy layout
            </Button>
          )}
          <Button size="sm" icon={LocateFixed} onClick={showWork}>
            Current work
          </Button>
        </Panel>
      </ReactFlow>
    </div>
  );
}

function minimapColor({ data }: TaskNode): string {
  return data.subtasks && !data.isCollapsed ? "transparent" : colorOf(lookOfNode(data).tone);
}
