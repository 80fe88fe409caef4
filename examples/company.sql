CREATE TABLE departments (id INTEGER PRIMARY KEY, name TEXT, location TEXT, budget INTEGER);
CREATE TABLE employees (
    id INTEGER PRIMARY KEY, name TEXT, age INTEGER, salary INTEGER, job_title TEXT, hire_date TEXT,
    department_id INTEGER REFERENCES departments, manager_id INTEGER REFERENCES employees
);
CREATE TABLE projects (id INTEGER PRIMARY KEY, name TEXT, start_date TEXT, department_id INTEGER);
CREATE TABLE assignments (employee_id INTEGER, project_id INTEGER, hours INTEGER);

INSERT INTO departments VALUES
    (1,'Sales','New York',500000),
    (2,'Engineering','San Francisco',2000000),
    (3,'Human Resources','New York',150000),
    (4,'Legal','Boston',90000);
INSERT INTO employees VALUES
    (1,'Asha Verma',52,150000,'Director','2010-03-01',2,NULL),
    (2,'Sam Lee',34,95000,'Engineer','2018-07-15',2,1),
    (3,'Maria Garcia',28,88000,'Engineer','2021-01-10',2,1),
    (4,'Tom O''Brien',45,70000,'Sales Rep','2015-11-30',1,1),
    (5,'Nina Patel',23,52000,'Sales Rep','2022-06-01',1,4),
    (6,'Omar Khan',39,61000,'Recruiter','2020-02-20',3,1);
INSERT INTO projects VALUES
    (1,'Apollo','2020-01-01',2),
    (2,'Zephyr','2022-05-01',1),
    (3,'Atlas','2023-02-01',2);
INSERT INTO assignments VALUES
    (2,1,100),
    (3,1,40),
    (3,3,60),
    (4,2,10),
    (5,2,80);
