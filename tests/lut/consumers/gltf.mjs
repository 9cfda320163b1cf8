// Validates a glTF file, then plays it in three.js. Usage: node gltf.mjs FILE POINTS
import { readFileSync } from 'node:fs';
import validator from 'gltf-validator';
import { AnimationMixer, LoopOnce } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

globalThis.ProgressEvent ??= class {}; // the loader expects a browser

const source = readFileSync(process.argv[2], 'utf8');
const points = Number(process.argv[3]);
const { issues } = await validator.validateString(source);
if (issues.numErrors + issues.numWarnings > 0) {
    throw new Error(JSON.stringify(issues.messages));
}

const { scene, animations: [clip] } = await new GLTFLoader().parseAsync(source, '');
const mixer = new AnimationMixer(scene);
const action = mixer.clipAction(clip).setLoop(LoopOnce);
action.clampWhenFinished = true;
for (let i = 0; i <= points; i++) {
    action.reset().play();
    mixer.setTime(clip.duration * i / points);
    const [node] = scene.children;
    const rotates = clip.tracks[0].name.endsWith('.quaternion');
    console.log(rotates ? node.quaternion.toArray().join(',') : node.position.x);
}
