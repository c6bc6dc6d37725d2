// The data in an inspector page, as src/inspect/page writes it. `Packed` text is for packing.js.

export type Packed = string;
export type Region = { x: number; y: number; width: number; height: number };
export type Chunk = { rows: number; text: Packed };

export type Field = {
    type: 'f32' | 'i32' | 'u32' | 'bool';
    components: number;
    /** As in C++, without its tags. */
    typeName: string;
    tags: string[];
};
export type StageCount = { stage: string; arrived: number; lost: number };

export type Step = {
    kind: 'branch' | 'then' | 'otherwise' | 'loop' | 'iteration';
    parent: number;
    order: number;
    site: number;
    isEmpty: boolean;
};

export type DrawData = {
    label: string;
    noun: 'point' | 'line' | 'triangle';
    state: [string, string][];
    depthCompare: string;
    hasStencil: boolean;
    stencilReference: number;
    blends: string[];
    /** The names of each set of clip planes that a primitive has. */
    planes: Record<number, string>;
    vertices: number;
    primitives: number;
    fragments: number;
    helpers: number;
    /** Empty if something of the draw shows. */
    lostAt: string;
    explanation: string;
    warnings: string[];
    primitiveStages: StageCount[];
    sampleStages: StageCount[];
    attributes: Field[];
    variables: Field[];
    outputs: Field[];
    hasFragmentShader: boolean;
    probes: { name: string; isTextureRead: boolean; fields: Field[] }[];
    steps: Step[];
    sites: { file: string; line: number }[];
};

export type Attachment = {
    name: string;
    format: string;
    isDepth: boolean;
    isCleared: boolean;
};

export type Overlay = {
    title: string;
    description: string;
    legend: { color: number[]; label: string; pixels: number }[];
    entries: Packed;
};

export type PassData = {
    label: string;
    width: number;
    height: number;
    samples: number;
    attachments: Attachment[];
    /** `DrawData[]`, as JSON. */
    draws: Packed;
    /** For each attachment, places in the album. The page may have no room for these three. */
    pictures?: { before: number; after: number }[];
    overlays?: Record<string, Overlay>;
    pixels?: Record<'fragments' | 'helpers' | 'draw' | 'primitive', Packed>;
    detail: Region;
    tables: Record<string, Chunk[]>;
};

export type PageData = { title: string; passes: PassData[]; album: Packed[] };
