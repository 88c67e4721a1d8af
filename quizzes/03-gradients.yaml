format: 1
id: gradients
title: Activations and their gradients
sign_at_zero: -1

questions:
  - id: sigmoid-formula
    tags: [activations]
    symbols:
      z: real
    prompt: Write the sigmoid $\sigma(z)$ in terms of the exponential function.
    answer: 1/(1 + exp(-z))
    only: [exp]
    hints:
      - It is a fraction that rises from $0$, far to the left, to $1$, far to the right.
    mistakes:
      - answer: 1/(1 + exp(z))
        feedback: That falls as $z$ grows. The sigmoid rises.
      - answer: 1/(1 - exp(-z))
        feedback: That divides by zero at $z = 0$, where the sigmoid is $1/2$.
      - answer: 1 + exp(-z)
        feedback: That is only the denominator. If you meant it to be, put it in brackets.
    explanation: |
      As $z$ grows, $e^{-z}$ shrinks from very large to almost nothing. So $\sigma(z)$ climbs along
      an S from $0$ to $1$, passing $1/2$ at $z = 0$.

  - id: soft-output
    tags: [activations]
    draw:
      w: vector(2) of one of -2, -1, 1, 2
      x: vector(2) of one of -1, 1, 2
      b: one of -1, 2
    let:
      z: dot(w, x) + b
    where: z != 0 and abs(z) <= 3
    prompt: |
      A sigmoid perceptron has $w = \var{w}$ and $b = \var{b}$. What probability of the positive
      class does it give to $x = \var{x}$?
    answer: 1/(1 + exp(-z))
    tolerance: 0.005
    hints:
      - Find the score $z$ as usual, then work out $1/(1 + e^{-z})$.
      - The score is $\var{z}$.
    mistakes:
      - answer: 1/(1 + exp(z))
        feedback: That is the probability of the other class. Mind the minus sign in $e^{-z}$.
      - answer: z
        feedback: That is the score. Put it through the sigmoid.
      - answer: 1/(1 + exp(-dot(w, x)))
        feedback: Add the bias before you apply the sigmoid.
    solution:
      - line: sigmoid(w1*x1 + w2*x2 + b)
        reason: Put the score through the sigmoid.
      - line: 1/(1 + exp(\var{-z}))
        reason: Use the definition of $\sigma$.
    explanation: |
      The score is $\var{z}$, and $\sigma(\var{z})$ is read as $p(y = 1 \mid x)$. It is above $1/2$
      just where a hard perceptron with these weights has a positive score.

  - id: score-from-probability
    tags: [activations]
    draw:
      p: one of 1/10, 1/5, 1/4, 1/3, 2/3, 3/4, 4/5, 9/10
    prompt: A sigmoid unit outputs $p = \var{p}$. What was its score? You may answer with `ln`.
    answer: log(p/(1 - p))
    tolerance: 0.005
    hints:
      - Solve $1/(1 + e^{-z}) = \var{p}$ for $e^{-z}$ first.
    mistakes:
      - answer: log((1 - p)/p)
        feedback: That is $-z$. An output above $1/2$ needs a positive score, and one below a negative.
      - answer: p/(1 - p)
        feedback: Those are the odds, $e^z$. One step remains.
      - answer: log(p)
        feedback: The sigmoid is not the exponential. Undo the fraction first.
    solution:
      - line: -log(1/p - 1)
        reason: The output is $p$ when $e^{-z} = 1/p - 1$.
      - line: log(\var{p/(1 - p)})
    explanation: |
      The score of a sigmoid unit is the natural logarithm of the odds, $\ln(p/(1 - p))$. Here the odds
      are $\var{p/(1 - p)}$.

  - id: sign-at-the-jump
    tags: [activations, gradients]
    symbols:
      h: positive
    prompt: Take $\operatorname{sign}(0) = -1$, and look for a derivative at $0$.
    parts:
      - id: quotient
        prompt: |
          Simplify $(\operatorname{sign}(h) - \operatorname{sign}(0))/h$ for $h > 0$.
        answer: 2/h
        only: []
        hints:
          - How high is the jump?
        mistakes:
          - answer: 1/h
            feedback: That takes $\operatorname{sign}(0)$ as $0$. Here the jump starts from $-1$.
          - answer: 0
            feedback: That is the quotient on the left of $0$, where the graph is flat.
        solution:
          - line: (1 - (-1))/h
            reason: For $h > 0$ the sign is $1$, and at $0$ it is $-1$.
          - line: 2/h
            reason: Subtract.
      - id: verdict
        prompt: What follows, as $h$ shrinks?
        choices:
          - right: There is no derivative at $0$, under either convention.
          - wrong: The derivative at $0$ is $0$, as it is everywhere else.
            feedback: Try $h = 0.001$ in the quotient.
          - wrong: The derivative at $0$ is $2$, the height of the jump.
            feedback: The height is divided by $h$, and $h$ tends to zero.
          - wrong: There would be a derivative if $\operatorname{sign}(0)$ were $+1$.
            feedback: That only moves the jump to the left of $0$.
    explanation: |
      The quotient grows without limit on whichever side the jump falls. As a distribution the
      derivative is $2\delta(z)$, a spike of area $2$, but that gives descent no slope to follow.
      For the whole derivation, run `derive show sign`.

  - id: sigmoid-slope
    tags: [gradients]
    draw:
      s: one of 0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9
    prompt: At some score $z$, a sigmoid unit outputs $\sigma(z) = \var{s}$. What is $\sigma'(z)$?
    answer: s*(1 - s)
    hints:
      - You do not need $z$. The derivative can be written in terms of the output.
    mistakes:
      - answer: 1 - s
        feedback: That is one of two factors.
      - answer: 1 - s^2
        feedback: That is the rule for tanh.
      - answer: s*(s - 1)
        feedback: The sigmoid always rises, so its slope is positive.
    solution:
      - line: s*(1 - s)
        reason: Use $\sigma' = \sigma(1 - \sigma)$.
      - line: \var{s*(1 - s)}
    explanation: |
      Since $\sigma' = \sigma(1 - \sigma)$, the output of the forward pass gives the slope for the
      price of one multiplication.

  - id: sigmoid-working
    tags: [gradients, working]
    symbols:
      z: real
    prompt: |
      The chain rule gives this expression for $\sigma'(z)$. Rewrite it until it has no exponential,
      only $\sigma(z)$ and numbers. Type $\sigma(z)$ as `sigmoid(z)`.
    start: exp(-z)/(1 + exp(-z))^2
    answer: sigmoid(z)*(1 - sigmoid(z))
    only: [sigmoid]
    hints:
      - Split off one factor of $1/(1 + e^{-z})$.
    mistakes:
      - answer: sigmoid(z)^2
        feedback: That accounts for the denominator, but loses the $e^{-z}$ above it.
      - answer: sigmoid(z)*(sigmoid(z) - 1)
        feedback: That is negative, and the starting line is positive.
    solution:
      - line: 1/(1 + exp(-z)) * (exp(-z)/(1 + exp(-z)))
        reason: Split the fraction in two.
      - line: 1/(1 + exp(-z)) * (1 - 1/(1 + exp(-z)))
        reason: Add and subtract $1$ in the second numerator.
      - line: sigmoid(z)*(1 - sigmoid(z))
        reason: Each fraction is $\sigma(z)$.
    explanation: |
      Both factors lie strictly between $0$ and $1$, so the slope is positive at every $z$.

  - id: steepest
    tags: [gradients]
    draw:
      k: one of 2, 3, 5, 6, 8
      b: one of -6, -4, -3, 2, 4, 6
    prompt: A soft perceptron with one input outputs $\sigma(wx + b)$, where $w = \var{k}$ and $b = \var{b}$.
    parts:
      - id: place
        prompt: At which $x$ does its output rise fastest?
        answer: -b/k
        hints:
          - The product $\sigma(1 - \sigma)$ is largest when its two factors are equal.
        mistakes:
          - answer: 0
            feedback: It is the score that must be zero, not the input.
          - answer: b/k
            feedback: Put that into the score. It should come to zero.
        solution:
          - line: -b/k
            reason: The score $wx + b$ must be zero.
          - line: \var{-b/k}
      - id: slope
        prompt: What is the derivative of the output with respect to $x$ there?
        answer: k/4
        hints:
          - There $\sigma = 1/2$. Remember the chain rule.
        mistakes:
          - answer: 1/4
            feedback: That is the slope with respect to the score. The chain rule adds a factor.
          - answer: k/2
            feedback: At a score of zero, $1/2$ is the sigmoid's value and not its slope.
        solution:
          - line: k*(1/2)*(1 - 1/2)
            reason: Multiply $\sigma(1 - \sigma)$ by the weight.
          - line: \var{k/4}
    explanation: |
      The sigmoid is steepest on the decision boundary, where $\sigma' = 1/4$. The weight multiplies
      that slope, so a larger weight makes a sharper transition.

  - id: mirror
    tags: [activations]
    draw:
      s: one of 0.05, 0.15, 0.2, 0.35, 0.6, 0.7, 0.85, 0.9
    prompt: |
      A sigmoid unit outputs $\var{s}$ for some input. All its weights and its bias are then
      negated. What does it now output for the same input?
    answer: 1 - s
    hints:
      - The score goes from $z$ to $-z$. How does the S-curve look when turned about its centre?
    mistakes:
      - answer: -s
        feedback: That would hold for tanh. A sigmoid is never negative.
      - answer: s
        feedback: The boundary is the same, but the two classes have swapped sides.
    solution:
      - line: 1 - s
        reason: Use $\sigma(-z) = 1 - \sigma(z)$.
      - line: \var{1 - s}
    explanation: |
      The identity $\sigma(-z) = 1 - \sigma(z)$ says that the two classes' probabilities add up to $1$.

  - id: mirror-working
    tags: [activations, working]
    symbols:
      z: real
    prompt: |
      Here is the probability that a sigmoid unit gives to the negative class. Write it out in terms
      of the exponential function.
    start: 1 - sigmoid(z)
    answer: 1/(1 + exp(z))
    only: [exp]
    form: single fraction
    hints:
      - Put in the definition of $\sigma$, then find a common denominator.
    mistakes:
      - answer: 1/(1 + exp(-z))
        feedback: That is $\sigma(z)$ itself. It is to be taken away from $1$.
      - answer: -exp(-z)/(1 + exp(-z))
        feedback: The starting line is positive, since $\sigma(z)$ is less than $1$.
    solution:
      - line: 1 - 1/(1 + exp(-z))
        reason: The definition of $\sigma$.
      - line: exp(-z)/(1 + exp(-z))
        reason: Use a common denominator.
      - line: 1/(1 + exp(z))
        reason: Multiply above and below by $e^z$.
    explanation: |
      Written as $1/(1 + e^z)$, it is plainly $\sigma(-z)$. So the S-curve is unchanged by a half
      turn about the point $(0, 1/2)$.

  - id: second-derivative
    tags: [gradients]
    symbols:
      s: (0, 1)
    prompt: |
      Write $s$ for $\sigma(z)$, so that $\sigma'(z) = s(1 - s)$. What is $\sigma''(z)$ in terms of $s$?
    answer: s*(1 - s)*(1 - 2*s)
    hints:
      - Differentiate $s - s^2$ with respect to $s$, then use the chain rule.
    mistakes:
      - answer: 1 - 2*s
        feedback: That is the derivative with respect to $s$. Multiply by $ds/dz$.
      - answer: s*(1 - s)*(2*s - 1)
        feedback: For small $s$ the curve is getting steeper, so this should be positive there.
    solution:
      - line: (1 - 2*s)*(s*(1 - s))
        reason: Multiply the derivative of $s - s^2$ by $ds/dz$.
      - line: s*(1 - s)*(1 - 2*s)
        reason: Put the factors in order.
    explanation: |
      It changes sign at $s = 1/2$, where $z = 0$. The curve bends upwards before that point and
      downwards after it, so that is where it is steepest.

  - id: tanh-from-sigmoid
    tags: [activations]
    symbols:
      z: real
    prompt: |
      The graph of $\tanh$ is a sigmoid, stretched and shifted. Write $\tanh(z)$ with `sigmoid` as
      the only function.
    answer: 2*sigmoid(2*z) - 1
    only: [sigmoid]
    hints:
      - First turn the range $(0, 1)$ into $(-1, 1)$. Then make the slope at $0$ equal to $1$.
    mistakes:
      - answer: 2*sigmoid(z) - 1
        feedback: The range is right, but the slope at $0$ is $1/2$ where it should be $1$.
      - answer: sigmoid(2*z) - 1/2
        feedback: That runs only from $-1/2$ to $1/2$.
    solution:
      - line: (exp(z) - exp(-z))/(exp(z) + exp(-z))
        reason: The definition of $\tanh$.
      - line: (1 - exp(-2*z))/(1 + exp(-2*z))
        reason: Divide above and below by $e^z$.
      - line: 2/(1 + exp(-2*z)) - 1
        reason: Write the numerator as $2$ minus the denominator.
      - line: 2*sigmoid(2*z) - 1
        reason: The fraction is twice a sigmoid.
    explanation: |
      A tanh unit can do just what a sigmoid unit can. Its outputs are centred on zero and lie in
      $(-1, 1)$, so they are not probabilities.
      For the whole derivation, run `derive show tanh`.

  - id: tanh-slope
    tags: [gradients]
    draw:
      h: one of -0.9, -0.8, -0.6, -0.5, -0.3, 0.2, 0.4, 0.5, 0.7, 0.8
    prompt: At some score $z$, a unit outputs $\tanh(z) = \var{h}$. What is the slope of $\tanh$ there?
    answer: 1 - h^2
    hints:
      - As with the sigmoid, the derivative can be written in terms of the output.
      - It is $1$ at an output of $0$, and falls to $0$ as the output nears $\pm 1$.
    mistakes:
      - answer: h*(1 - h)
        feedback: That is the rule for the sigmoid.
      - answer: 1 + h^2
        feedback: That is the rule for $\tan$. The slope of $\tanh$ never exceeds $1$.
      - answer: (1 - h)^2
        feedback: Square the output first, then subtract.
    solution:
      - line: 1 - h^2
        reason: Use $\tanh' = 1 - \tanh^2$.
      - line: \var{1 - h^2}
    explanation: |
      The derivative is $1 - \tanh^2(z)$. Its greatest value is $1$, four times the sigmoid's.

  - id: relu-unit
    tags: [activations, gradients]
    draw:
      w: vector(2) of one of -3, -2, 2
      x: vector(2) of one of -2, 3, 4
      b: one of -3, 1, 2
    let:
      z: dot(w, x) + b
    where: abs(z) > 1
    prompt: |
      A unit outputs $\operatorname{ReLU}(w \cdot x + b)$, with $w = \var{w}$, $b = \var{b}$ and
      $x = \var{x}$.
    parts:
      - id: output
        prompt: What is its output?
        answer: max(z, 0)
        hints:
          - ReLU lets a positive score through, and replaces a negative one with zero.
        mistakes:
          - answer: min(z, 0)
            feedback: ReLU keeps positive scores, and cuts off negative ones.
          - answer: sign(z)
            feedback: That is what a hard perceptron would output.
        solution:
          - line: max(w1*x1 + w2*x2 + b, 0)
            reason: Take the larger of the score and zero.
          - line: \var{max(w1*x1 + w2*x2 + b, 0)}
      - id: slope
        prompt: What is the derivative of the output with respect to $w_1$?
        answer: x1*(1 + sign(z))/2
        hints:
          - Multiply ReLU's slope at this score by the derivative of the score with respect to $w_1$.
        mistakes:
          - answer: x1*(1 - sign(z))/2
            feedback: ReLU has slope $1$ at a positive score, and slope $0$ at a negative one.
          - answer: w1
            feedback: It is the weight that varies, so the score changes at the rate $x_1$.
          - answer: 1
            feedback: The chain rule has two factors, ReLU's slope and the score's.
        solution:
          - line: \var{(1 + sign(z))/2}*x1
            reason: Multiply ReLU's slope at $\var{z}$ by $x_1$.
          - line: \var{x1*(1 + sign(z))/2}
    explanation: |
      The score is $\var{z}$. Above zero ReLU passes both the score and the gradient unchanged.
      Below zero it passes neither, and the unit learns nothing from that example.

  - id: relu-facts
    tags: [activations]
    prompt: ReLU is often listed beside the sigmoid as a soft activation. Which of these are true of it?
    choices:
      - right: It is continuous.
      - right: It has no derivative at $0$.
      - right: Gradient descent can train through it.
      - wrong: Its outputs lie between $0$ and $1$.
        feedback: It passes any positive score unchanged, however large.
      - wrong: Its slope is positive everywhere.
        feedback: Look at its graph to the left of zero.
    hints:
      - Sketch $\max(0, z)$.
    explanation: |
      ReLU is $\max(0, z)$. It is flat up to a kink at $0$, and then climbs for ever. It is not smooth,
      yet it trains, because every positive score gets a slope of $1$.
      For the whole derivation, run `derive show relu`.

  - id: sharpen
    tags: [activations]
    draw:
      z: one of -2, -0.5, -0.1, -0.01, 0.01, 0.1, 0.5, 2
    prompt: Turn up the gain $k$ of the activation $\sigma(kz)$, without limit.
    parts:
      - id: output
        prompt: What does the output tend to at $z = \var{z}$?
        answer: (1 + sign(z))/2
        hints:
          - However small $z$ is, $kz$ ends up far from zero.
        mistakes:
          - answer: 1/2
            feedback: That is the limit only at exactly $z = 0$.
          - answer: (1 - sign(z))/2
            feedback: The product $kz$ has the same sign as $z$.
          - answer: -1
            feedback: A sigmoid is never negative.
      - id: slope
        prompt: What does the slope of the curve tend to at that $z$?
        answer: 0
        hints:
          - The slope is $k\sigma(kz)(1 - \sigma(kz))$, and an exponential outruns $k$.
        mistakes:
          - answer: 1/4
            feedback: That is the slope of the plain sigmoid at its centre.
    explanation: |
      The S-curve tends to a step from $0$ to $1$. A hard unit is the limit of a soft one, and the
      gradient is what is lost on the way.
      For the whole derivation, run `derive show hard-vs-soft`.

  - id: hard-and-soft-gradient
    tags: [gradients]
    draw:
      x: vector(2) of one of -4, -2, 2, 4, 8
      s: one of 0.1, 0.2, 0.3, 0.6, 0.8, 0.9
    where: x1 != x2
    prompt: |
      For the input $x = \var{x}$, a unit's score $z$ is such that $\sigma(z) = \var{s}$.
    parts:
      - id: soft
        prompt: What is the derivative of $\sigma(z)$ with respect to the first weight?
        answer: s*(1 - s)*x1
        hints:
          - Multiply $\sigma'(z)$ by the derivative of $z = w_1 x_1 + w_2 x_2 + b$ with respect to $w_1$.
        mistakes:
          - answer: s*(1 - s)
            feedback: That is the derivative with respect to the score. The chain rule adds a factor.
          - answer: s*x1
            feedback: Use the sigmoid's slope, not its value.
          - answer: s*(1 - s)*x2
            feedback: The first weight multiplies the first input.
        solution:
          - line: s*(1 - s)*x1
            reason: Multiply $\sigma'(z)$ by the first input.
          - line: \var{s*(1 - s)*x1}
      - id: hard
        prompt: And the derivative of $\operatorname{sign}(z)$ with respect to the same weight?
        answer: 0
        hints:
          - Does a tiny change in the weight alter the output at all?
        mistakes:
          - answer: x1
            feedback: That is the score's derivative. It is still to be multiplied by the slope of sign.
    explanation: |
      Nudging a weight always nudges a sigmoid's output, so the loss says which way to go. A hard
      unit's output does not move, and every gradient that passes through it is zero.

  - id: why-networks-are-soft
    tags: [activations, gradients]
    prompt: The first perceptrons were hard. Why do the networks of today use soft units instead?
    recall: |
      They are trained by gradient descent, which needs each activation to have a slope that is not
      zero. Sign is flat wherever it has a slope, so no gradient gets through it.
    hints:
      - Think of how their weights are found.
    explanation: |
      An output that reads as a probability is a bonus, and ReLU does without it. What every useful
      activation shares is that a small change in a weight can show in the loss.

  - id: squared-loss-gradient
    tags: [regression, gradients]
    symbols:
      w: vector
      x: vector
      b: real
      t: real
    prompt: |
      A unit with no activation has the loss $L = \frac{1}{2}(w \cdot x + b - t)^2$ on an example with
      target $t$. What is the gradient of $L$ with respect to $w$?
    answer: (dot(w, x) + b - t)*x
    hints:
      - Use the chain rule. The gradient of $w \cdot x$ with respect to $w$ is $x$.
    mistakes:
      - answer: 2*(dot(w, x) + b - t)*x
        feedback: The half in front cancels the $2$ from the square.
      - answer: (dot(w, x) + b - t)*w
        feedback: It is $w$ that varies, so the inner derivative is what multiplies it.
      - answer: (t - dot(w, x) - b)*x
        feedback: That is the direction of descent. The gradient points uphill.
    explanation: |
      The gradient is the error times the input. A weight is blamed in proportion to the input that
      it carried.
      For the whole derivation, run `derive show regression`.

  - id: descent-step
    tags: [regression, gradients]
    draw:
      w: vector(2) of -2..3
      x: vector(2) of one of -2, -1, 1, 2, 3
      c: -2..2
      miss: one of -4, -3, -2, 2, 3, 4
      eta: one of 0.1, 0.5
    let:
      t: dot(w, x) + c - miss
    prompt: |
      A unit with no activation has $w = \var{w}$ and $b = \var{c}$. Its loss is
      $\frac{1}{2}(\hat{y} - t)^2$, and it meets the input $x = \var{x}$ with target $t = \var{t}$.
    parts:
      - id: error
        prompt: What is the error $\hat{y} - t$?
        answer: miss
        mistakes:
          - answer: -miss
            feedback: Subtract the target from the prediction, in that order.
          - answer: miss - c
            feedback: The prediction includes the bias.
        solution:
          - line: (w1*x1 + w2*x2 + c) - \var{t}
            reason: Take the target from the prediction.
          - line: \var{miss}
      - id: weights
        prompt: What is $w$ after one step of gradient descent with learning rate $\var{eta}$?
        answer: w - eta*error*x
        hints:
          - The gradient is the error times $x$. Step against it.
        mistakes:
          - answer: w + eta*miss*x
            feedback: That climbs the loss. Descent subtracts the gradient.
          - answer: w - miss*x
            feedback: Scale the step by the learning rate.
        solution:
          - line: w - eta*miss*x
            reason: Subtract the rate times the error times the input.
          - line: \var{w - eta*miss*x}
    explanation: |
      The gradient is $\var{miss*x}$, and descent subtracts $\var{eta}$ times that from $w$.

  - id: cross-entropy-working
    tags: [gradients, working]
    symbols:
      s: (0, 1)
      t: real
    prompt: |
      A sigmoid unit outputs $s$, and its cross-entropy loss is $-t \log s - (1 - t)\log(1 - s)$.
      The chain rule gives this derivative with respect to the score. Simplify it.
    start: (-t/s + (1 - t)/(1 - s))*s*(1 - s)
    answer: s - t
    form: expanded
    hints:
      - Both denominators cancel against the factors outside the bracket.
    mistakes:
      - answer: t - s
        feedback: The sign is reversed. When the output is too high, raising the score raises the loss.
      - answer: s + t - 2*s*t
        feedback: The first fraction has a minus sign in front.
    solution:
      - line: -t*(1 - s) + (1 - t)*s
        reason: Multiply each fraction by $s(1 - s)$.
      - line: -t + t*s + s - t*s
        reason: Expand the brackets.
      - line: s - t
        reason: The two products cancel.
    explanation: |
      The sigmoid's slope cancels against the logarithms. So a unit that is confidently wrong still
      gets a large gradient, though its sigmoid is almost flat there.

  - id: cross-entropy-gradient
    tags: [gradients]
    draw:
      x: vector(2) of one of -3, -1, 2, 5
      s: one of 0.1, 0.3, 0.4, 0.6, 0.8
      t: one of 0, 1
    prompt: |
      A sigmoid unit outputs $\var{s}$ for the input $x = \var{x}$, whose target is $t = \var{t}$.
      What is the gradient of the cross-entropy loss with respect to $w$?
    answer: (s - t)*x
    hints:
      - The derivative with respect to the score is the output minus the target.
    mistakes:
      - answer: (t - s)*x
        feedback: That is the direction of descent. The gradient points uphill.
      - answer: (s - t)*s*(1 - s)*x
        feedback: That belongs to the squared loss. With cross-entropy the sigmoid's slope cancels.
    solution:
      - line: (s - t)*x
        reason: Multiply the error by the input.
      - line: \var{(s - t)*x}
    explanation: |
      The gradient is $(\sigma(z) - t)x$: the error times the input, just as in linear regression.
      Here the error is $\var{s - t}$.
      For the whole derivation, run `derive show cross-entropy`.
