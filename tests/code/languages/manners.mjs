// See manners_test.sh. After one smooth time, a critical spring has gone 1 - 3 / e^2 of the way.
import { Decay, Hold, Leash, Magnet, Rotate, Spring, SpringDef } from './feel.mjs';

const check = (name, passed) => console.log(`${passed ? 'ok' : 'FAIL'} js: ${name}`);
const near = (a, b) => Math.abs(a - b) < 1e-12;
function throws(Kind, action) {
    try {
        action();
    } catch (error) {
        return check(`${action} throws`, error instanceof Kind);
    }
    return check(`${action} throws`, false);
}
function after(body, seconds) {
    body.setTarget(1);
    body.step(seconds);
    return body.x[0];
}

const SHARE = 1 - 3 * Math.exp(-2);
check('smoothTime', near(after(new Spring({ smoothTime: 0.5 }), 0.5), SHARE));
check('omega', near(after(new Spring({ omega: 4 }), 0.5), SHARE));
check('frequency and bounce', near(after(new Spring({ frequency: 2, bounce: 1 }), 0.25), 2));
check('halfLife', near(after(new Decay({ halfLife: 0.5 }), 1), 0.75));
const def = Object.assign(new SpringDef(), { smoothTime: 0.5, bounce: -0.5 });
check('aliases read back', near(def.omega, 4) && near(def.frequency, 2 / Math.PI) && near(def.dampingRatio, 2));

class Vector3 {
    constructor(x, y, z) { Object.assign(this, { x, y, z }); }
    clone() { return new Vector3(this.x, this.y, this.z); }
}
const to = new Vector3(1, 2, 3);
const now = new Decay({ halfLife: 0 }).follow(to, 1);
check('it answers in kind', now instanceof Vector3 && now !== to && near(now.z, 3));
check('two axes stay two', Object.keys(new Spring().follow({ x: 1, y: 2 }, 1)).join() === 'x,y');
check('a start may be a point', new Spring({ from: { x: 1, y: 2, z: 3 } }).x.join() === '1,2,3');
check('one number tunes every axis', new Leash({ deadZone: 9 }).follow([5, 5, 5], 1).join() === '0,0,0');
const magnet = new Magnet({ buttons: [0, 0, 100, 0, 200, 0], from: [190, 0] });
check('the buttons are counted', magnet.button === 2);
const hold = new Hold();
hold.setHeld('yes');
hold.step(0.5);
hold.setHeld(true);
hold.step(0.5);
check('any true value holds a key', hold.fired === 1);

const spring = new Spring();
throws(TypeError, () => new Spring({ smoothtime: 0.5 }));
throws(TypeError, () => new Spring(Object.assign(new SpringDef(), { omgea: 4 })));
throws(TypeError, () => new Spring({ smoothTime: '0.5' }));
throws(TypeError, () => spring.tune({ bonce: 0.5 }));
throws(TypeError, () => new Leash({ deadZone: '1' }));
throws(TypeError, () => spring.follow('1', 0.1));
throws(TypeError, () => spring.follow(['1'], 0.1));
throws(TypeError, () => spring.follow({ X: 1, Y: 2 }, 0.1));
throws(TypeError, () => spring.follow(undefined, 0.1));
throws(TypeError, () => spring.follow(1));
throws(TypeError, () => spring.step('0.1'));
throws(TypeError, () => new Rotate().follow({ x: 0, y: 1, z: 0 }, 0.1));
throws(RangeError, () => spring.follow(NaN, 0.1));
throws(RangeError, () => spring.follow({ x: 1, y: NaN }, 0.1));
throws(RangeError, () => spring.follow(1, NaN));
throws(RangeError, () => new Spring({ bounce: 2 }));
check('none of that moved it', spring.atRest(0) && spring.x.join() === '0,0,0');
