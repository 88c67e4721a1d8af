format: 1
id: networks
title: From one unit to a network
sign_at_zero: -1

questions:
  - id: build-and
    tags: [building]
    prompt: |
      Build an AND gate. Give $w$ and $b$ so that, of the four inputs $(\pm 1, \pm 1)$, only $(1, 1)$
      gets class $+1$. Take $\operatorname{sign}(0) = -1$.
    find:
      w: vector(2)
      b: real
    let:
      output(x): sign(dot(w, x) + b)
    such_that:
      - output((1, 1)) = 1
      - output((1, -1)) = -1
      - output((-1, 1)) = -1
      - output((-1, -1)) = -1
    answer: w = (1, 1), b = -1
    hints:
      - Point $w$ at the corner that you want.
      - With $w = (1, 1)$ the weighted sums are $2$, $0$, $0$ and $-2$. Choose a bias to suit.
    explanation: |
      One line can cut one corner off a square. Many lines do, so the weights are far from unique.

  - id: all-but-one
    tags: [building]
    draw:
      p: vector(2) of one of -1, 1
    prompt: |
      Give $w$ and $b$ so that, of the four inputs $(\pm 1, \pm 1)$, every one but $\var{p}$ gets class
      $+1$. Take $\operatorname{sign}(0) = -1$.
    find:
      w: vector(2)
      b: real
    let:
      output(x): sign(dot(w, x) + b)
    such_that:
      - output(p) = -1
      - output(-p) = 1
      - output((p1, -p2)) = 1
      - output((-p1, p2)) = 1
    answer: w = -p, b = 1
    hints:
      - Point $w$ away from the corner that is left out.
      - The two corners beside it then have a weighted sum of $0$. The bias must lift them.
    explanation: |
      Leaving out $(-1, -1)$ makes an OR gate, and leaving out $(1, 1)$ a NAND gate. Each is one
      corner against three, which a single line can manage.

  - id: separate-the-points
    tags: [building, geometry]
    draw:
      u: one of (1, 1), (1, -1), (-1, 2), (2, 1), (-1, -1), (1, -2)
      c: one of -3, -2, 2, 3
      p: vector(2) of -3..3
      q: vector(2) of -3..3
      r: vector(2) of -3..3
    where:
      - dot(u, p) + c > 0 and dot(u, q) + c > 0 and dot(u, r) + c < 0
      - p1 != q1
    prompt: |
      Give $w$ and $b$ so that $\var{p}$ and $\var{q}$ get class $+1$, and $\var{r}$ gets class $-1$.
      Take $\operatorname{sign}(0) = -1$.
    find:
      w: vector(2)
      b: real
    let:
      output(x): sign(dot(w, x) + b)
    such_that:
      - output(p) = 1
      - output(q) = 1
      - output(r) = -1
    answer: w = u, b = c
    hints:
      - Sketch the points, and aim $w$ from the negative one towards the other two.
      - The direction $w = \var{u}$ works. Find the three weighted sums, and fit the bias between them.
    explanation: |
      Choose the direction first. If it gives every positive example a larger weighted sum than every
      negative one, any threshold in the gap will do.

  - id: at-least
    tags: [building]
    draw:
      n: 4..9
      k: 2..8
    where: k < n
    symbols:
      b: real
    prompt: |
      A perceptron has $\var{n}$ inputs, each $0$ or $1$, and every weight is $1$. It should output $+1$
      just when at least $\var{k}$ inputs are $1$. Taking $\operatorname{sign}(0) = -1$, which biases $b$ work?
      Give the whole range.
    answer: -k < b <= 1 - k
    hints:
      - With $\var{k}$ inputs on, the score must be positive. With $\var{k - 1}$ on, it must not be.
    mistakes:
      - answer: b > -k
        feedback: That makes it fire when it should. It must also stay quiet with one input fewer.
      - answer: -k < b < 1 - k
        feedback: A score of exactly $0$ gives $-1$, so one end of the range is allowed.
        credit: 0.5
      - answer: -k <= b < 1 - k
        feedback: Those ends would suit $\operatorname{sign}(0) = +1$.
        credit: 0.5
    solution:
      - line: k + b > 0 and \var{k - 1} + b <= 0
        reason: It fires with just enough inputs on, and not with one fewer.
      - line: \var{-k} < b <= \var{1 - k}
        reason: Solve each for $b$.
    explanation: |
      With equal weights a perceptron counts votes, and the bias sets how many are needed. AND and OR
      are the two extremes.

  - id: which-gates
    tags: [networks]
    prompt: Which of these functions of two inputs can a single perceptron compute?
    choices:
      - right: True when both inputs are true
      - right: True when at least one input is true
      - right: True when the first input is true and the second false
      - wrong: True when exactly one input is true
        feedback: Mark its true corners on a square. They are diagonally opposite.
      - wrong: True when the two inputs agree
        feedback: That is XOR with the labels swapped, and the same corners must be parted.
    hints:
      - Draw the four inputs as the corners of a square, and try to cut off the true ones with a line.
    explanation: |
      Of the sixteen functions of two inputs, fourteen are linearly separable. The exceptions are XOR
      and its opposite, XNOR.

  - id: xor-contradiction
    tags: [networks]
    symbols:
      w: vector(2)
      b: real
    prompt: |
      Suppose that one perceptron gave a positive score to $(1, -1)$ and $(-1, 1)$, but not to $(1, 1)$
      or $(-1, -1)$.
    parts:
      - id: upper
        prompt: Add the scores of the two positive corners. What does the total simplify to?
        answer: 2*b
        form: expanded
        hints:
          - The first score is $w_1 - w_2 + b$.
        mistakes:
          - answer: b
            feedback: Each of the two scores has the bias in it.
          - answer: 0
            feedback: The weights cancel, but the bias does not.
        solution:
          - line: (w1 - w2 + b) + (-w1 + w2 + b)
            reason: Score each of the two corners.
          - line: 2*b
            reason: The weights cancel.
      - id: lower
        prompt: The other two scores are at most $0$. Add them. What inequality does that give?
        answer: b <= 0
        form: any
        hints:
          - The scores are $w_1 + w_2 + b$ and $-w_1 - w_2 + b$.
        mistakes:
          - answer: b < 0
            feedback: Both scores might be exactly $0$.
            credit: 0.5
          - answer: b > 0
            feedback: That is what the two positive corners require.
    explanation: |
      The positive corners need $2b > 0$ and the others need $2b \le 0$. No bias does both, whatever
      the weights, so no single perceptron computes XOR.
      For the whole derivation, run `derive show xor`.

  - id: run-a-network
    tags: [networks]
    draw:
      first: vector(2) of one of -2, -1, 1, 2
      second: vector(2) of one of -2, -1, 1, 2
      a: one of -1, 1
      c: one of -2, 2
      x: vector(2) of one of -2, -1, 1, 2
      v: vector(2) of one of -3, -2, 2, 3
      d: one of -2, 2
    let:
      z: (dot(first, x) + a, dot(second, x) + c)
      h: (sign(z1), sign(z2))
    where: abs(z1) > 1 and abs(z2) > 0 and dot(v, h) + d != 0
    prompt: |
      Two hard units both see the input $\var{x}$. The first has weights $\var{first}$ and bias $\var{a}$.
      The second has weights $\var{second}$ and bias $\var{c}$.
    parts:
      - id: hidden
        prompt: What do they output? Give the pair, with the first unit's output first.
        answer: h
        mistakes:
          - answer: z
            feedback: Those are their scores. Each unit passes on only the sign.
          - answer: (sign(dot(first, x)), sign(dot(second, x)))
            feedback: Each unit adds its own bias before it takes the sign.
        solution:
          - line: (sign(first1*x1 + first2*x2 + a), sign(second1*x1 + second2*x2 + c))
            reason: Score the input with each unit.
          - line: \var{h}
            reason: Take the signs.
      - id: score
        prompt: A third unit takes that pair as its input, with weights $\var{v}$ and bias $\var{d}$. What is its score?
        answer: dot(v, hidden) + d
        mistakes:
          - answer: dot(v, x) + d
            feedback: The third unit never sees the original input, only the two outputs.
          - answer: dot(v, z) + d
            feedback: It receives the hidden units' outputs, not their scores.
          - answer: dot(v, h)
            feedback: The third unit has a bias too.
        solution:
          - line: v1*\var{h1} + v2*\var{h2} + d
            reason: Weight the two outputs, and add the bias.
          - line: \var{dot(v, h) + d}
    explanation: |
      The hidden scores are $\var{z}$, so the next layer sees $\var{h}$. Its inputs are no longer raw
      features, but reports of which side of each line the point is on.

  - id: stacked-lines
    tags: [networks, regression]
    draw:
      p: one of -3, -2, 2, 3
      q: one of -4, 1, 5
      r: one of -2, 3, 4
      s: one of -3, 1, 4
    symbols:
      x: real
    prompt: |
      Chain two units that have no activation. The first computes $h = \var{p*x + q}$. The second takes
      $h$ as its input, with weight $\var{r}$ and bias $\var{s}$. Write its output in terms of $x$.
    answer: (r*p)*x + (r*q + s)
    form: expanded
    mistakes:
      - answer: r*p*x + q + s
        feedback: The second weight multiplies all of $h$, the first bias included.
      - answer: p*(r*x + s) + q
        feedback: The units are in the wrong order.
    solution:
      - line: r*(p*x + q) + s
        reason: Put $h$ into the second unit.
      - line: \var{r*(p*x) + (r*q + s)}
        reason: Multiply out.
    explanation: |
      The result is one linear unit, with weight $\var{r*p}$ and bias $\var{r*q + s}$. Layers add nothing
      unless a non-linear activation stands between them.

  - id: output-unit
    tags: [networks, building]
    prompt: |
      XOR gives $+1$ to $(1, -1)$ and $(-1, 1)$, and $-1$ to $(1, 1)$ and $(-1, -1)$. Two hidden units are
      built: $h_1 = \operatorname{sign}(x_1 + x_2 + 1)$ and $h_2 = \operatorname{sign}(x_1 + x_2 - 1)$.
      Give $v$ and $c$ so that $\operatorname{sign}(v_1 h_1 + v_2 h_2 + c)$ is XOR. Take
      $\operatorname{sign}(0) = -1$.
    find:
      v: vector(2)
      c: real
    let:
      output(x): sign(v1*sign(x1 + x2 + 1) + v2*sign(x1 + x2 - 1) + c)
    such_that:
      - output((1, -1)) = 1
      - output((-1, 1)) = 1
      - output((1, 1)) = -1
      - output((-1, -1)) = -1
    answer: v = (1, -1), c = -1
    hints:
      - Work out $(h_1, h_2)$ at each corner. Both positive corners give the same pair.
      - The output must be $+1$ for $(h_1, h_2) = (1, -1)$ alone.
    explanation: |
      The hidden units are OR and AND, and XOR is "OR but not AND". They move the two positive corners
      onto one point, where a single line can cut them off.

  - id: build-a-band
    tags: [networks, building]
    draw:
      low: -4..2
      width: 2..4
    let:
      high: low + width
      middle: low + 1
    prompt: |
      Build a network on one input $x$, with $h_1 = \operatorname{sign}(x + a)$,
      $h_2 = \operatorname{sign}(x + c)$ and the output $\operatorname{sign}(v_1 h_1 + v_2 h_2 + d)$.
      It must give $+1$ at $x = \var{middle}$, and $-1$ at both $x = \var{low}$ and $x = \var{high}$.
      Take $\operatorname{sign}(0) = -1$.
    parts:
      - id: network
        prompt: Give weights and biases that do it.
        find:
          a: real
          c: real
          v: vector(2)
          d: real
        let:
          output(x): sign(v1*sign(x + a) + v2*sign(x + c) + d)
        such_that:
          - output(low) = -1
          - output(middle) = 1
          - output(high) = -1
        answer: a = -low - 1/2, c = 1/2 - high, v = (1, -1), d = -1
        hints:
          - Let one hidden unit switch on between the first two points, and the other between the last two.
          - The output should be $+1$ when the first unit is on and the second is still off.
      - id: why
        prompt: Why could one unit not do it?
        choices:
          - right: Along a line, one unit's output can flip only once.
          - wrong: One unit cannot have its threshold anywhere but at zero.
            feedback: The bias puts the threshold wherever you like.
          - wrong: One unit needs as many examples of each class.
            feedback: The numbers of examples do not matter, only where they lie.
    explanation: |
      Each hidden unit supplies one edge, and the output unit keeps what lies between them. With more
      hidden units, a network can mark out as many bands as you like.

  - id: training-a-network
    tags: [networks, gradients]
    prompt: A multi-layer perceptron is built from soft units, so that every weight has a gradient.
    parts:
      - id: name
        prompt: What is the algorithm called that finds those gradients, from the output back to the input?
        term:
          - backpropagation
          - backprop
          - backward propagation
          - error backpropagation
          - backpropagation algorithm
          - the backpropagation algorithm
          - reverse-mode automatic differentiation
        mistakes:
          - answer: gradient descent
            feedback: Descent uses the gradients to change the weights. Something else finds them.
          - answer: chain rule
            feedback: That is the mathematics behind it. The algorithm has a name of its own.
      - id: blocked
        prompt: What would happen if the hidden units were hard and only the output unit soft?
        choices:
          - right: Only the output unit's weights would change.
          - wrong: Only the hidden units' weights would change.
            feedback: Which weights have a sign function between them and the loss?
          - wrong: No weight in the network would change.
            feedback: There is no sign function between the output unit's weights and the loss.
          - wrong: Every weight would change, but more slowly.
            feedback: A factor of zero does not shrink a gradient. It removes it.
    explanation: |
      Backpropagation applies the chain rule layer by layer, multiplying by each activation's slope on
      the way. One slope of zero cuts off every weight that comes before it.
