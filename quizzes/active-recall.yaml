format: 1
id: active-recall
title: The perceptron in seven questions
sign_at_zero: -1

questions:
  - id: worked-example
    tags: [model]
    let:
      w: (1, 1, 3)
      b: 2
      x: (-1, -1, -3)
      p: (0, 0, 1)
    prompt: |
      A perceptron outputs $\operatorname{sign}(w \cdot x + b)$.
      This one has weights $w = \var{w}$ and bias $b = \var{b}$.
    parts:
      - id: score
        prompt: What is the score $w \cdot x + b$ of the input $x = \var{x}$?
        answer: dot(w, x) + b
        hints:
          - Multiply each input by its own weight, add the three products, then add the bias.
        mistakes:
          - answer: dot(w, x)
            feedback: That is $w \cdot x$ alone. The bias is still to be added.
          - answer: dot(w, x) - b
            feedback: The bias is added, not subtracted.
          - answer: -dot(w, x) + b
            feedback: A positive weight times a negative input is negative.
        solution:
          - line: w1*x1 + w2*x2 + w3*x3 + b
            reason: Pair each weight with its input.
          - line: \var{dot(w, x)} + b
            reason: Add the three products.
          - line: \var{dot(w, x) + b}
            reason: Add the bias.
      - id: class
        prompt: Which class does that input get, $+1$ or $-1$?
        answer: sign(score)
        hints:
          - Only the sign of the score matters.
        mistakes:
          - answer: 1
            feedback: Class $+1$ is for positive scores.
          - answer: dot(w, x) + b
            feedback: That is the score. The class is its sign.
        solution: classify
      - id: second
        prompt: And which class does the input $\var{p}$ get?
        answer: sign(dot(w, p) + b)
        hints:
          - Two of the three products are zero.
        mistakes:
          - answer: dot(w, p) + b
            feedback: That is the score. The class is its sign.
          - answer: -1
            feedback: Work the score out afresh. No product is negative this time.
        solution:
          derivation: classify
          set:
            x: p
    explanation: |
      Every prediction takes the same three steps: weight, add, take the sign. The two scores
      are $-11 + 2 = -9$ and $3 + 2 = 5$, so the inputs lie on opposite sides of the boundary.

  - id: remove-sign
    tags: [model, regression]
    prompt: Take the sign function out of a perceptron, and leave the rest as it is.
    parts:
      - id: output
        symbols:
          w: vector
          x: vector
          b: real
        prompt: What does it output now, for weights $w$, bias $b$ and an input $x$ of any length?
        answer: dot(w, x) + b
        hints:
          - The output is whatever used to go into the sign function. Type a dot product as `w.x`.
        mistakes:
          - answer: dot(w, x)
            feedback: Only the sign function has gone. The bias is still there.
          - answer: sign(dot(w, x) + b)
            feedback: That is the output with the sign function still in place.
      - id: task
        prompt: What is the name of the task that such a unit performs?
        term:
          - regression
          - linear regression
          - regressor
          - linear regressor
          - a regression
          - regression problem
          - a regression problem
          - regression task
        hints:
          - It predicts a quantity, such as tomorrow's temperature, by fitting a line to data.
        mistakes:
          - answer: classification
            feedback: It was the sign function that turned the score into one of two classes.
          - answer: logistic regression
            feedback: That needs a sigmoid on the score. Here there is no activation at all.
    explanation: |
      With nothing to round it to $\pm 1$, the score $w \cdot x + b$ can be any real number. The
      unit stops dividing space in two and fits a line or plane to the data: linear regression.

  - id: boundary
    tags: [geometry]
    let:
      w: (0, 1)
      b: -1
    symbols:
      x: vector(2)
    prompt: |
      A perceptron on inputs $(x_1, x_2)$ has $w = \var{w}$ and $b = \var{b}$.
      A score of exactly $0$ goes to class $-1$.
    parts:
      - id: line
        prompt: Give the equation of its decision boundary.
        answer: x2 = 1
        hints:
          - The boundary is where the score $w_1 x_1 + w_2 x_2 + b$ is zero.
        mistakes:
          - answer: x2 = -1
            feedback: The bias changes sign when it crosses to the other side of the equation.
          - answer: x1 = 1
            feedback: The first weight goes with $x_1$, and that weight is zero.
          - answer: x2 = 0
            feedback: That would be the boundary if there were no bias.
      - id: region
        prompt: Which inputs get class $+1$?
        answer: x2 > 1
        hints:
          - Class $+1$ needs a positive score.
        mistakes:
          - answer: x2 >= 1
            feedback: On the line itself the score is $0$, which goes to class $-1$ here.
            credit: 0.5
          - answer: x2 < 1
            feedback: Class $+1$ lies on the side that $w$ points to.
      - id: orientation
        prompt: How does the boundary lie, with $x_1$ across the page and $x_2$ up it?
        choices:
          - right: Horizontally, at right angles to $w$
          - wrong: Vertically, in the direction of $w$
            feedback: The weight vector points across the boundary, not along it.
          - wrong: Diagonally, through the origin
            feedback: The origin scores $b = -1$, so it is not on the boundary.
    explanation: |
      The score is $x_2 - 1$, whatever $x_1$ may be. It is zero on the horizontal line $x_2 = 1$
      and positive above it, which is where $w$ points.

  - id: xor
    tags: [networks]
    prompt: |
      In an XOR pattern, opposite corners of a square share a label. Here $(1, 1)$ and $(-1, -1)$
      are labelled $+1$, while $(1, -1)$ and $(-1, 1)$ are labelled $-1$.
    parts:
      - id: why
        prompt: Why does every single perceptron get at least one corner wrong?
        choices:
          - right: No straight line separates the two diagonals.
          - wrong: Its sign function has no gradient to train with.
            feedback: Training is not the obstacle. No weights work, however they are found.
          - wrong: Its boundary has to pass through the centre of the square.
            feedback: The bias lets the boundary move off the origin, and that does not help.
          - wrong: Four points are too few to fix two weights and a bias.
            feedback: More points would only add conditions, and these four already conflict.
      - id: change
        prompt: Which change makes the pattern solvable?
        choices:
          - right: Feed the outputs of two perceptrons into a third.
          - wrong: Replace the sign function with a sigmoid.
            feedback: The output would be smooth, but it would still cross $1/2$ along one line.
          - wrong: Train it for much longer, with a smaller learning rate.
            feedback: Training cannot find weights that do not exist.
          - wrong: Add a second bias to the weighted sum.
            feedback: Two biases add up to one bias, so the boundary is still a line.
      - id: network
        prompt: |
          Build it. The hidden units are $h_1 = \operatorname{sign}(u \cdot x + a)$ and
          $h_2 = \operatorname{sign}(v \cdot x + c)$, and the output is
          $\operatorname{sign}(w_1 h_1 + w_2 h_2 + b)$, where $\operatorname{sign}(0) = -1$.
          Any weights that label all four corners correctly will do.
        find:
          u: vector(2)
          a: real
          v: vector(2)
          c: real
          w: vector(2)
          b: real
        let:
          output(x): sign(w1*sign(dot(u, x) + a) + w2*sign(dot(v, x) + c) + b)
        such_that:
          - output((1, 1)) = 1
          - output((-1, -1)) = 1
          - output((1, -1)) = -1
          - output((-1, 1)) = -1
        answer: u = (1, 1), a = -1, v = (-1, -1), c = -1, w = (1, 1), b = 1
        points: 2
        hints:
          - Let each hidden unit pick out one of the two positive corners.
          - With $u = (1, 1)$ and $a = -1$, only $(1, 1)$ makes $h_1 = +1$. Mirror that for $h_2$.
          - The output should be $+1$ unless $h_1$ and $h_2$ are both $-1$.
    explanation: |
      The two diagonals cross, so no line has one on each side. Two lines can each cut off one
      positive corner, and a third unit reports whether either has fired: a multi-layer
      perceptron. Strictly these labels are XNOR. Swapping them gives XOR, which is just as hard.

  - id: hard-vs-soft
    tags: [activations, gradients]
    prompt: |
      A hard perceptron puts its score $z$ through $\operatorname{sign}(z)$. A soft one uses a
      continuous activation, such as the sigmoid $\sigma(z) = 1/(1 + e^{-z})$.
    parts:
      - id: outputs
        prompt: Match each activation with the outputs that it can give.
        match:
          sign: Only $-1$ and $+1$
          sigmoid: Anything strictly between $0$ and $1$
          tanh: Anything strictly between $-1$ and $1$
          ReLU: Zero, or anything positive
      - id: hard
        symbols:
          z: nonzero
        prompt: What is the derivative of $\operatorname{sign}(z)$ where $z \ne 0$?
        answer: 0
        hints:
          - Picture the graph on either side of the jump.
        mistakes:
          - answer: 1
            feedback: That is the height of the graph on the right, not its slope.
      - id: soft
        symbols:
          z: real
        prompt: What is the derivative of $\sigma(z)$?
        answer: sigmoid(z)*(1 - sigmoid(z))
        hints:
          - Use the chain rule on $(1 + e^{-z})^{-1}$. You may answer with `exp` or with `sigmoid`.
        mistakes:
          - answer: -exp(-z)/(1 + exp(-z))^2
            feedback: There are two minus signs, one from the power and one from $e^{-z}$.
          - answer: 1 - sigmoid(z)
            feedback: That is one of two factors.
        solution: sigmoid
      - id: property
        prompt: Which property lets gradient descent train the soft one and not the hard one?
        choices:
          - right: Differentiability, with a slope that is not zero
          - wrong: Boundedness, with outputs that stay between $0$ and $1$
            feedback: The sign function is bounded too, and ReLU trains without being bounded.
          - wrong: Curvature, with a boundary that bends round the data
            feedback: Either kind of unit has a straight boundary.
          - wrong: Symmetry, with equal room for each of the two classes
            feedback: The sign function treats the two sides alike, and still gives no gradient.
    explanation: |
      Every weight's gradient has the activation's derivative as a factor. For sign that factor
      is zero wherever it exists, so descent never moves. The usual word for what
      is missing is differentiability, but ReLU has a kink and trains well: what counts is a slope
      that is not zero.

  - id: biology
    tags: [model]
    prompt: Match each part of a nerve cell with its counterpart in a perceptron.
    match:
      Dendrites: The inputs $x_i$
      Strengths of the synapses: The weights $w_i$
      Soma, or cell body: The sum $w \cdot x + b$
      Axon:
        - The output $\hat{y}$
        - The sign function
    hints:
      - Follow a signal. It arrives, is turned up or down, is pooled with others, and is sent on.
    explanation: |
      Signals arrive on the dendrites, count for more or less according to their synapses, and are
      pooled in the soma. The axon fires or stays quiet, so it stands for the sign function or for
      its output. The likeness is loose: a real neuron does far more.

  - id: on-the-boundary
    tags: [model, geometry]
    let:
      w: (2, -1)
      b: 0
      p: (3, 6)
    prompt: A perceptron with $w = \var{w}$ and $b = \var{b}$ is given the input $\var{p}$.
    parts:
      - id: score
        prompt: What is the score?
        answer: dot(w, p) + b
        hints:
          - The score is $w_1 x_1 + w_2 x_2 + b$.
        mistakes:
          - answer: 12
            feedback: The second weight is negative, so its product is subtracted.
          - answer: 9
            feedback: Pair the first weight with the first input, and the second with the second.
        solution:
          - line: w1*p1 + w2*p2 + b
            reason: Pair each weight with its input, and add the bias.
          - line: \var{w1*p1 + w2*p2 + b}
      - id: class
        prompt: Taking $\operatorname{sign}(0) = -1$, what is the output?
        answer: sign(score)
        mistakes:
          - answer: 0
            feedback: A perceptron always picks one of the two classes, even for a tie.
          - answer: 1
            feedback: Some books send a tie to $+1$. This question has the other convention.
      - id: line
        symbols:
          x: vector(2)
        prompt: Give the equation, in $x_1$ and $x_2$, of the line of all inputs with that score.
        answer: 2*x1 - x2 = 0
        hints:
          - Write the score of a general input $(x_1, x_2)$, and set it equal to the one you found.
        mistakes:
          - answer: x1 = 2*x2
            feedback: The weights are swapped. Try the given input in your equation.
          - answer: 2*x1 + x2 = 0
            feedback: The second weight is negative. Try the given input in your equation.
    explanation: |
      The score is $6 - 6 = 0$, so the input lies on the decision boundary $x_2 = 2 x_1$ itself.
      Geometry gives it no side. Its class comes from the convention alone, and would be $+1$ in a
      book that takes $\operatorname{sign}(0) = +1$.
