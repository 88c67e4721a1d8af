format: 1
id: learning
title: The perceptron rule and why it converges
sign_at_zero: -1

questions:
  - id: can-it-learn
    tags: [learning]
    prompt: You read that a hard perceptron cannot be trained. How much of that is true?
    choices:
      - right: Descent through sign fails, but the perceptron rule trains it.
      - wrong: All of it, because its weights can only be set by hand.
        feedback: Rosenblatt's hard perceptron did learn from examples.
      - wrong: None of it, because descent through sign is merely slow.
        feedback: A gradient of zero gives no step, at any learning rate.
      - wrong: Most of it, because it can be trained only with its bias held at zero.
        feedback: The bias can be learned like any other weight.
    explanation: |
      The perceptron rule never differentiates the sign function. It corrects the score of each
      misclassified example, and on linearly separable data it ends with none misclassified.

  - id: training-loop
    tags: [learning]
    prompt: Put one turn of the perceptron rule in order.
    order:
      - Take the next example and its label
      - Work out its score
      - Test whether the label times the score is positive
      - If it is not, change the weights and the bias
    explanation: |
      An example that is already on its own side changes nothing. Training ends when a whole pass
      through the data brings no update.

  - id: one-update
    tags: [learning]
    draw:
      w: vector(2) of -3..3
      x: vector(2) of one of -3, -2, -1, 1, 2, 3
      b: -2..2
      y: one of -1, 1
      eta: one of 1, 2, 0.5
    where: y*(dot(w, x) + b) < 0 and norm(w) > 0
    prompt: |
      With $w = \var{w}$ and $b = \var{b}$, the example $x = \var{x}$ with label $y = \var{y}$ is
      misclassified. Apply the perceptron rule once, with learning rate $\eta = \var{eta}$.
    parts:
      - id: weights
        prompt: What is the new $w$?
        answer: w + eta*y*x
        hints:
          - Move $w$ towards $x$ if the label is $+1$, and away from it if the label is $-1$.
          - Add $\eta y x$ to $w$.
        mistakes:
          - answer: w - eta*y*x
            feedback: That pushes the score further the wrong way. Check the label's sign.
          - answer: w + y*x
            feedback: Scale the step by the learning rate.
          - answer: eta*y*x
            feedback: That is the step. Add it to the old weights.
        solution:
          - line: w + eta*y*x
            reason: Add $\eta y x$ to $w$.
          - line: \var{w + eta*y*x}
      - id: bias
        prompt: And the new $b$?
        answer: b + eta*y
        hints:
          - The bias is a weight whose input is always $1$.
        mistakes:
          - answer: b - eta*y
            feedback: The bias moves in the direction of the label.
          - answer: b
            feedback: The bias is learned too.
    solution: learning-rule
    explanation: |
      The rule adds $\eta y x$ to $w$ and $\eta y$ to $b$. Both changes push this example's score
      towards the sign of its label.

  - id: update-or-not
    tags: [learning]
    draw:
      p: 1..4
      q: 5..9
    prompt: |
      The perceptron rule updates unless an example's functional margin is positive.
      Which of these examples cause an update?
    choices:
      - right: Label $+1$, score $\var{-p}$
      - right: Label $-1$, score $\var{q}$
      - right: Label $-1$, score $0$
      - wrong: Label $-1$, score $\var{-q}$
        feedback: A negative score agrees with a negative label.
      - wrong: Label $+1$, score $\var{0.1*p}$
        feedback: That example is near the boundary, but on its own side.
    hints:
      - Multiply each label by its score.
    explanation: |
      The test is $y(w \cdot x + b) \le 0$. A score of zero counts as a mistake whatever
      $\operatorname{sign}(0)$ is, and that is what gets training going from $w = 0$ and $b = 0$.

  - id: rule-as-descent
    tags: [learning, gradients]
    symbols:
      w: vector
      x: vector
      b: real
      y: '{-1, 1}'
      eta: positive
    prompt: On a misclassified example, take the loss to be $L = -y(w \cdot x + b)$.
    parts:
      - id: uphill
        prompt: What is the gradient of $L$ with respect to $w$?
        answer: -y*x
        hints:
          - The gradient of $w \cdot x$ with respect to $w$ is $x$.
        mistakes:
          - answer: y*x
            feedback: Keep the minus sign in front of the loss.
          - answer: -y*w
            feedback: It is $w$ that varies, so what remains is what multiplies it.
      - id: weights
        prompt: What are the weights after one step of descent with learning rate $\eta$?
        answer: w + eta*y*x
        hints:
          - Subtract $\eta$ times the gradient from $w$.
        mistakes:
          - answer: w - eta*y*x
            feedback: Subtracting a gradient that has a minus sign gives a plus.
          - answer: eta*y*x
            feedback: That is the step. Add it to the old weights.
    explanation: |
      The perceptron rule is gradient descent after all, on a loss made from the score. The sign
      function only picks which examples count, and is never differentiated.
      For the whole derivation, run `derive show learning-rule`.

  - id: margin-gain
    tags: [learning, margins]
    draw:
      x: vector(2) of one of -3, -1, 1, 2
      y: one of -1, 1
      m: one of -12, -7, -4, -2
      eta: 1..2
    prompt: |
      The example $x = \var{x}$ with label $\var{y}$ has functional margin $\var{m}$. The perceptron
      rule updates $w$ and $b$ on it, with $\eta = \var{eta}$. What is its functional margin then?
    answer: m + eta*(norm(x)^2 + 1)
    hints:
      - Expand $y((w + \eta y x) \cdot x + b + \eta y)$, and use $y^2 = 1$.
    mistakes:
      - answer: m + eta*norm(x)^2
        feedback: The bias changes too, and adds its own share.
      - answer: eta*(norm(x)^2 + 1)
        feedback: That is the gain. Add it to the old margin.
      - answer: m - eta*(norm(x)^2 + 1)
        feedback: The label comes in twice, and $y^2 = 1$, so the margin rises for either class.
    solution:
      - line: m + eta*(x1^2 + x2^2 + 1)
        reason: The weights add $\eta \lVert x \rVert^2$, and the bias adds $\eta$.
      - line: \var{m + eta*(x1^2 + x2^2 + 1)}
    explanation: |
      An update raises the example's functional margin by $\eta(\lVert x \rVert^2 + 1)$. That is always
      a gain, but it need not be enough, and other examples may lose by it.

  - id: first-pass
    tags: [learning]
    draw:
      p: vector(2) of 1..4
      q: vector(2) of -2..3
    where: dot(p, q) + 1 > 0 and p1 != q1 and norm(q) > 0
    prompt: |
      Start the perceptron rule at $w = (0, 0)$ and $b = 0$, with $\eta = 1$. It meets $\var{p}$,
      labelled $+1$, and then $\var{q}$, labelled $-1$. A score of zero counts as a mistake.
    parts:
      - id: weights
        prompt: What is $w$ after these two examples?
        answer: p - q
        hints:
          - The first example scores zero, so it causes an update. Score the second with the new values.
        mistakes:
          - answer: p
            feedback: Score the second example with the updated weights. Is it on its own side?
          - answer: p + q
            feedback: The second label is $-1$, so that example is subtracted.
          - answer: -q
            feedback: The first example scores zero, which counts as a mistake.
        solution:
          - line: (0, 0) + p - q
            reason: Both are mistakes, so add the first and subtract the second.
          - line: \var{p - q}
      - id: bias
        prompt: And $b$?
        answer: 0
        mistakes:
          - answer: 1
            feedback: The second update changes the bias too.
          - answer: 2
            feedback: Each update adds the label, and the second label is $-1$.
        solution:
          - line: 0 + 1 - 1
            reason: Each of the two updates adds its label.
          - line: 0
    explanation: |
      After the first update $w = \var{p}$ and $b = 1$. The second example then scores
      $\var{dot(p, q) + 1}$, against its label, so it is subtracted. From a zero start, the weights are
      always a signed sum of the examples that were got wrong.

  - id: separable
    tags: [learning]
    prompt: |
      Some hyperplane has every positive example on one side and every negative example on the other.
      What is such a data set said to be?
    term:
      - linearly separable
      - separable
      - linear separable
      - linear separability
      - linearly separable data
    hints:
      - Two words. The first says that the boundary is flat.
    mistakes:
      - answer: linearly inseparable
        feedback: That is data that no hyperplane can split.
      - answer: linearly independent
        feedback: That is about vectors that are not combinations of one another, and ignores labels.
    explanation: |
      On linearly separable data the perceptron rule stops after finitely many updates. On any other
      data it never stops, because some example is always misclassified.

  - id: mistake-bound
    tags: [learning, convergence]
    draw:
      p: one of (2, 2), (-2, 2), (4, 8), (-8, 4), (2, -2), (4, -8)
      gamma: one of 0.1, 0.25, 0.5
    prompt: |
      The example furthest from the origin is $\var{p}$. Some $(w, b)$ of length $1$ gives every
      example a functional margin of at least $\gamma = \var{gamma}$.
    parts:
      - id: radius
        prompt: What is $R$, the greatest length of an example once a $1$ is appended for the bias?
        answer: sqrt(norm(p)^2 + 1)
        mistakes:
          - answer: norm(p)
            feedback: Append the $1$ before you take the length.
          - answer: norm(p)^2 + 1
            feedback: That is $R^2$.
        solution:
          - line: sqrt(p1^2 + p2^2 + 1^2)
            reason: Append the $1$, then take the length.
          - line: \var{sqrt(p1^2 + p2^2 + 1^2)}
      - id: updates
        prompt: By Novikoff's theorem, at most how many updates does the rule make from a zero start?
        answer: (radius/gamma)^2
        hints:
          - The bound depends only on the ratio of $R$ to $\gamma$.
        mistakes:
          - answer: sqrt(norm(p)^2 + 1)/gamma
            feedback: The ratio is squared.
          - answer: (norm(p)^2 + 1)/gamma
            feedback: The margin is squared as well.
        solution:
          - line: (p1^2 + p2^2 + 1)/gamma^2
            reason: Divide $R^2$ by $\gamma^2$.
          - line: \var{(p1^2 + p2^2 + 1)/gamma^2}
    explanation: |
      The bound is $(R/\gamma)^2$, so halving the margin allows four times the updates. It does not
      depend on the number of examples or on the learning rate.

  - id: novikoff-proof
    tags: [convergence]
    symbols:
      k: natural
      R: positive
      gamma: positive
    prompt: |
      Fold the bias into the weights, start from $w = 0$ and take $\eta = 1$. Each update adds at least
      $\gamma$ to $w \cdot u$, where $u$ is a separator of length $1$, and at most $R^2$ to
      $\lVert w \rVert^2$.
    parts:
      - id: lower
        prompt: After $k$ updates, $w \cdot u$ is at least what?
        answer: k*gamma
        mistakes:
          - answer: gamma^k
            feedback: The gains are added, not multiplied.
          - answer: gamma
            feedback: That is the gain from a single update.
      - id: upper
        prompt: After $k$ updates, $\lVert w \rVert$ is at most what?
        answer: sqrt(k)*R
        hints:
          - Bound $\lVert w \rVert^2$ first.
        mistakes:
          - answer: k*R^2
            feedback: That bounds the square of the length.
          - answer: k*R
            feedback: That is true but too weak. It is the square that grows by a fixed amount.
      - id: bound
        prompt: By Cauchy-Schwarz, $w \cdot u \le \lVert w \rVert$. What bound on $k$ follows? Leave it unrounded.
        answer: (R/gamma)^2
        hints:
          - Your first answer cannot exceed your second. Solve that for $k$.
        mistakes:
          - answer: R/gamma
            feedback: That bounds $\sqrt{k}$.
          - answer: (gamma/R)^2
            feedback: A wider margin should mean fewer updates.
    explanation: |
      The part of $w$ along $u$ grows like $k$, and its whole length only like $\sqrt{k}$. A part cannot
      outgrow the whole, so the updates must stop.
      For the whole derivation, run `derive show convergence`.

  - id: which-margin
    tags: [convergence, margins]
    prompt: |
      On a line, $0.1$ is labelled $-1$ and $0.2$ is labelled $+1$. The perceptron rule, with a bias,
      takes $105$ updates. A friend puts $R = 0.2$ and $\gamma = 0.05$ into $(R/\gamma)^2$ and gets $16$.
      What went wrong?
    choices:
      - right: The bias was left out when $R$ and $\gamma$ were measured.
      - wrong: The bound holds only if the learning rate is small enough.
        feedback: From a zero start the learning rate scales every score alike, and changes no decision.
      - wrong: The bound counts passes through the data, and not single updates.
        feedback: It counts updates. Besides, $16$ passes over two points could make only $32$.
      - wrong: The two points are too close together to be linearly separable.
        feedback: A boundary at $0.15$ separates them.
    explanation: |
      In the theorem, $R$ is the greatest length of $(x, 1)$, and $\gamma$ is the margin when $(w, b)$ has
      length $1$. Here $R$ is above $1$, and the true bound is over $400$.
