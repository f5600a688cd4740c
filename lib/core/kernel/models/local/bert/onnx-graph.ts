/** Writes the small part of the ONNX format (protobuf) that a feed-forward graph needs. */

export const ELEMENT_TYPES = { float: 1, int8: 3, int64: 7 } as const;
const ATTRIBUTE_TYPES = { float: 1, integer: 2 } as const;
const IR_VERSION = 8;
const OPERATOR_SETS = { "": 17, "com.microsoft": 1 };

type Domain = keyof typeof OPERATOR_SETS;
type Attributes = Record<string, { integer: number } | { float: number }>;
/** Pieces are joined once at the end, since weights make up nearly all of the bytes. */
type Field = Uint8Array[];

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = value;
  while (rest >= 128) {
    bytes.push((rest % 128) + 128);
    rest = Math.floor(rest / 128);
  }
  return Uint8Array.from([...bytes, rest]);
}

function integerField(number: number, value: number): Field {
  return [varint(number * 8), varint(value)];
}

function floatField(number: number, value: number): Field {
  return [varint(number * 8 + 5), new Uint8Array(Float32Array.of(value).buffer)];
}

function nested(number: number, ...fields: Field[]): Field {
  const pieces = fields.flat();
  const length = pieces.reduce((sum, piece) => sum + piece.byteLength, 0);
  return [varint(number * 8 + 2), varint(length), ...pieces];
}

function textField(number: number, text: string): Field {
  return nested(number, [Buffer.from(text)]);
}

function attributeField([name, value]: [string, Attributes[string]]): Field {
  const contents =
    "float" in value
      ? [floatField(2, value.float), integerField(20, ATTRIBUTE_TYPES.float)]
      : [integerField(3, value.integer), integerField(20, ATTRIBUTE_TYPES.integer)];
  return nested(5, textField(1, name), ...contents);
}

function tensorType(elementType: number): Field {
  return nested(2, nested(1, integerField(1, elementType)));
}

/** Each method returns the name of the value that it adds, for use as a later node's input. */
export class OnnxGraph {
  private readonly fields: Field[] = [textField(2, "graph")];

  integerInput(name: string): string {
    this.fields.push(nested(11, textField(1, name), tensorType(ELEMENT_TYPES.int64)));
    return name;
  }

  constant(data: Float32Array | Int8Array, shape: number[]): string {
    const name = `constant_${this.fields.length}`;
    const type = data instanceof Int8Array ? ELEMENT_TYPES.int8 : ELEMENT_TYPES.float;
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const sizes = shape.map((size) => integerField(1, size));
    this.fields.push(nested(5, ...sizes, integerField(2, type), textField(8, name), nested(9, [bytes])));
    return name;
  }

  node(domain: Domain, operator: string, inputs: string[], attributes: Attributes = {}): string {
    const output = `value_${this.fields.length}`;
    this.addNode(domain, operator, inputs, output, attributes);
    return output;
  }

  floatOutput(name: string, value: string): void {
    this.addNode("", "Identity", [value], name, {});
    this.fields.push(nested(12, textField(1, name), tensorType(ELEMENT_TYPES.float)));
  }

  serialize(): Uint8Array {
    const operatorSets = Object.entries(OPERATOR_SETS).flatMap(([domain, version]) =>
      nested(8, textField(1, domain), integerField(2, version)),
    );
    return Buffer.concat([...integerField(1, IR_VERSION), ...operatorSets, ...nested(7, ...this.fields)]);
  }

  private addNode(
    domain: Domain,
    operator: string,
    inputs: string[],
    output: string,
    attributes: Attributes,
  ): void {
    this.fields.push(
      nested(
        1,
        ...inputs.map((input) => textField(1, input)),
        textField(2, output),
        textField(4, operator),
        ...Object.entries(attributes).map(attributeField),
        textField(7, domain),
      ),
    );
  }
}
