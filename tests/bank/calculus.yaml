title: First-year calculus
symbols:
  x: real
questions:
  - id: roots
    draw:
      p: -3..3
      q: -3..3
    where: p < q
    prompt: Solve $\var{x^2 - (p+q)*x + p*q} = 0$.
    answer: x = p or x = q
    mistakes:
      - answer: x = -p or x = -q
        feedback: Signs.
    solution:
      - line: x^2 - (p+q)*x + p*q = 0
      - line: (x - p)*(x - q) = 0
        reason: Factor.
      - line: x = p or x = q
  - id: factor
    draw:
      p: -3..3
      q: 1..4
    prompt: Factor $\var{x^2 + (p+q)*x + p*q}$.
    answer: (x + p)*(x + q)
    form: factored
  - id: antiderivative
    draw:
      n: 2..5
      k: one of -3..-1, 1..3
    prompt: Find $\int \var{k*x^n} \, dx$.
    answer: k*x^(n+1)/(n+1)
    up_to: constant
    mistakes:
      - answer: k*x^(n+1)
        feedback: Divide by $\var{n+1}$.
  - id: limit
    draw:
      k: 2..6
    prompt: Find $\lim_{x \to 0} \frac{\sin(\var{k}x)}{x}$.
    answer: limit(sin(k*x)/x, x, 0)
  - id: domain
    draw:
      a: -3..3
    prompt: Where is $\ln(\var{x - a})$ defined?
    answer: x > a
  - id: solve
    draw:
      a: 2..5
      b: -4..4
      r: -1..1
    where: b != 0
    prompt: Solve.
    start: a*x + b = a*r + b
    answer: x = r
  - id: eigen
    draw:
      a: 1..4
    let:
      A: [[a, 1], [1, a]]
    prompt: Give an eigenvector of $\var{A}$ with eigenvalue $\var{a+1}$.
    find:
      v: vector(2)
    such_that:
      - A*v = (a + 1)*v
      - norm(v) > 0
    answer: v = (1, 1)
  - id: sum
    draw:
      n: 3..9
    prompt: Find $\sum_{i=1}^{\var{n}} i^2$.
    answer: sum(i^2, i, 1, n)
  - id: product-rule
    draw:
      k: 2..4
    prompt: Differentiate, a line at a time.
    start: diff(x^k*sin(k*x), x)
    answer: diff(x^k*sin(k*x), x)
  - id: turning-point
    draw:
      a: 1..3
    let:
      f: x^3 - 3*a^2*x
    prompt: Let $f(x) = \var{f}$.
    parts:
      - id: slope
        prompt: Find $f'(x)$.
        answer: diff(f, x)
      - id: bend
        prompt: Find $f''(\var{a})$.
        answer: subs(diff(slope, x), x, a)
        solution:
          - subs(diff(f, x, 2), x, a)
          - line: 6*a
            reason: The second derivative is $6x$.
